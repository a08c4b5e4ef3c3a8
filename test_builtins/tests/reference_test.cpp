// Holds the fast references and the screen against MPFR.

#include <gtest/gtest.h>

#include <cmath>
#include <set>

#include "catalog/row.hpp"
#include "judge/precise.hpp"
#include "judge/screen.hpp"
#include "tests/support.hpp"

namespace clproof::builtins {
namespace {

std::string text_of(const Operation& operation, const Lanes& point) {
  std::string text = operation.overloads.front().label + " at";
  const std::vector<Type> types = lane_types(operation.operands);
  for (std::size_t k = 0; k < types.size(); ++k) text += " " + exact_text(types[k], point[k]);
  return text;
}

Values screening_values(const Reference& reference, const Arithmetic& arithmetic, const Arguments& x) {
  if (arithmetic.type == Type::kDouble) return reference.fast(arithmetic, x);
  // A vector routine works on four points.
  std::array<std::array<double, 4>, 8> in{};
  std::array<std::array<double, 4>, 4> out{};
  std::array<const double*, 8> operands{};
  for (std::size_t k = 0; k < in.size(); ++k) operands[k] = &(in[k][0] = x[k]);
  const std::array results{out[0].data(), out[1].data(), out[2].data(), out[3].data()};
  reference.in_double(arithmetic, operands.data(), results.data(), 1);
  return {out[0][0], out[1][0], out[2][0], out[3][0]};
}

// Whether a fast value is within the share of the bound that the judge allows for.
bool is_close(const RealJudge& judge, const Bound& bound, Real fast, Real exact) {
  const Type type = judge.arithmetic.type;
  const auto overflows = [&](Real value) { return std::fabs(value) >= 2 * largest_finite(type); };
  if (std::isnan(exact) || std::isnan(fast)) return std::isnan(exact) == std::isnan(fast);
  if (overflows(exact) && overflows(fast)) return std::signbit(exact) == std::signbit(fast);
  if (exact == 0 && bound.kind != Bound::kAbsolute)
    return fast == 0 && std::signbit(exact) == std::signbit(fast);
  const Real unit = bound.kind == Bound::kAbsolute ? 1 : ulp_at(type, exact);
  return std::fabs(fast - exact) <= unit * bound.size * judge.doubt();
}

void hold_against_mpfr(const Row& row, const Function& function, const Operation& operation, Kind kind) {
  const ocl::DeviceFacts device = capable_device();
  const Conditions conditions{device, kind, Mode::kStrict};
  const RealJudge judge(row.rules, function.type, operation, conditions);
  const Reference& reference = row.rules.reference;
  for (const Lanes& point : sample_points(operation, conditions, 600)) {
    Arguments x{};
    for (std::size_t k = 0; k < judge.operand_types.size(); ++k)
      x[k] = static_cast<double>(decode(judge.operand_types[k], point[k]));
    const Values exact = reference.precise(judge.arithmetic, x);
    const Bound bound = judge.bound_at(x, exact[0]);
    if (bound.kind == Bound::kUndefined) continue;
    for (const Values& fast :
         {screening_values(reference, judge.arithmetic, x), reference.fast(judge.arithmetic, x)}) {
      for (std::size_t k = 0; k < judge.result_types.size(); ++k) {
        const bool agrees = is_floating(judge.result_types[k]) ? is_close(judge, bound, fast[k], exact[k])
                                                               : fast[k] == exact[k];
        ASSERT_TRUE(agrees) << text_of(operation, point) << ": " << std::hexfloat << fast[k] << " for "
                            << exact[k];
      }
    }
  }
}

TEST(References, AgreeWithMpfr) {
  for (const auto& rows :
       {operator_rows(), math_rows(), exact_math_rows(), common_rows(), geometric_rows()}) {
    for (const Row& row : rows) {
      if (!row.rules.reference.precise) continue;
      for (const Function& function : functions_of({row})) {
        const std::vector<Operation> operations = function.operations();
        const Operation& operation = row.vector_widths.empty() ? operations.front() : operations.back();
        for (const Kind kind : {Kind::kSpecial, Kind::kAccuracy})
          hold_against_mpfr(row, function, operation, kind);
      }
    }
  }
}

// The vector routine takes fewer terms beside a whole power of two.
TEST(References, TheExponentialKeepsItsBitsAtAnyDistanceFromAWholePower) {
  const std::vector<Row> rows = math_rows();
  const Reference& reference = std::ranges::find(rows, "exp2", &Row::name)->rules.reference;
  for (const double whole : {0.0, -3.0, 17.0}) {
    for (int step = 4; step < 160; ++step) {
      for (const double x : {whole + std::exp2(step / -4.0), whole - std::exp2(step / -4.0)}) {
        const Real fast = screening_values(reference, {Type::kFloat}, {x})[0];
        EXPECT_LT(std::fabs(fast / std::exp2(Real{x}) - 1), 0x1p-41) << x;
      }
    }
  }
}

TEST(References, OnlyThoseThatRoundNothingLackMpfr) {
  for (const auto& rows : {math_rows(), reduced_math_rows(), geometric_rows()}) {
    for (const Row& row : rows) EXPECT_TRUE(row.rules.reference.precise) << row.name;
  }
}

Real rounded_by_mpfr(Type type, Real value, mpfr_rnd_t rounding) {
  const TypeFacts& facts = facts_of(type);
  const mpfr_exp_t old_least = mpfr_get_emin();
  const mpfr_exp_t old_most = mpfr_get_emax();
  mpfr_t rounded;
  mpfr_init2(rounded, facts.precision);
  int direction = mpfr_set_ld(rounded, value, rounding);
  mpfr_set_emin(facts.min_exponent() - facts.precision + 2);
  mpfr_set_emax(facts.max_exponent + 1);
  direction = mpfr_check_range(rounded, direction, rounding);
  mpfr_subnormalize(rounded, direction, rounding);
  mpfr_set_emin(old_least);
  mpfr_set_emax(old_most);
  const Real result = mpfr_get_ld(rounded, MPFR_RNDN);
  mpfr_clear(rounded);
  return result;
}

TEST(References, RoundingAgreesWithMpfr) {
  Random random(1, "rounding");
  for (const Type type : kFloatingTypes) {
    const TypeFacts& facts = facts_of(type);
    for (int i = 0; i < 20000; ++i) {
      // Short significands make ties.
      const Bits significand =
          (random.bits64() | Bits{1} << 63) & ~low_bits(static_cast<int>(random.below(60)));
      const int exponent = static_cast<int>(random.below(2 * facts.max_exponent + facts.precision + 8)) -
                           facts.max_exponent - facts.precision - 66;
      const Real value = std::ldexp(static_cast<Real>(significand), exponent) * (i % 2 == 0 ? 1 : -1);
      for (const auto& [ours, theirs] : {std::pair{Rounding::kNearestEven, MPFR_RNDN},
                                         {Rounding::kTowardZero, MPFR_RNDZ},
                                         {Rounding::kUp, MPFR_RNDU},
                                         {Rounding::kDown, MPFR_RNDD}}) {
        ASSERT_EQ(round_to(type, value, ours), rounded_by_mpfr(type, value, theirs))
            << std::hexfloat << value;
      }
    }
  }
}

// The right results, or some that are a little or far off.
Lanes spoiled_results(const Oracle& oracle, const std::vector<Type>& types, const Lanes& point,
                      Random& random) {
  Lanes results{};
  for (std::size_t tries = 0; tries < types.size(); ++tries) {
    const Verdict verdict = oracle.decide(point, results, Effort::kFast);
    results[verdict.lane] = verdict.expected;
  }
  const std::size_t lane = random.below(types.size());
  const Type type = types[lane];
  const std::array<Bits, 6> choices{
      neighbour(type, results[lane], static_cast<std::int64_t>(random.below(5)) - 2),
      neighbour(type, results[lane], static_cast<std::int64_t>(random.below(41)) - 20),
      results[lane] ^ top_bit(type),
      0,
      all_bits(type),
      highest_bits(type)};
  results[lane] = random.pick(choices);
  return results;
}

void check_screen(const Function& function, const Conditions& conditions) {
  const Operation operation = function.operations().front();
  const auto oracle = operation.make_oracle(operation, conditions);
  std::vector<Lanes> points = sample_points(operation, conditions, function.is_real ? 96 : 48);
  points.resize(std::min(points.size(), kChunkPoints));
  const OwnedTable operands(operation.operands, kChunkPoints);
  const OwnedTable results(operation.results, kChunkPoints);
  const std::vector<Type> types = lane_types(operation.results);
  Random random(1, function.group);
  for (std::size_t i = 0; i < points.size(); ++i) {
    operands.write(i, points[i].data());
    results.write(i, spoiled_results(*oracle, types, points[i], random).data());
  }
  Shares shares{};
  oracle->prepare(operands, points.size());
  oracle->screen(results, shares);

  bool any_wrong = false;
  for (std::size_t i = 0; i < points.size(); ++i) {
    const Outcome outcome = oracle->decide(points[i], results.at(i), Effort::kPrecise).outcome;
    if (outcome != Outcome::kWrong && outcome != Outcome::kAdvisory) continue;
    any_wrong = any_wrong || outcome == Outcome::kWrong;
    ASSERT_EQ(shares[i], kSuspect) << text_of(operation, points[i]) << " gives "
                                   << exact_text(types[0], results.at(i)[0]);
    ASSERT_EQ(oracle->decide(points[i], results.at(i), Effort::kFast).outcome, outcome)
        << text_of(operation, points[i]);
  }
  EXPECT_TRUE(any_wrong || !oracle->has_limit()) << function.group << " cannot fail";
}

TEST(Screen, LetsNoWrongResultThroughAndEveryCaseCanFail) {
  const ocl::DeviceFacts device = capable_device();
  for (const Function& function : all_functions()) {
    check_screen(function, {device, Kind::kAccuracy, Mode::kStrict});
    if (function.has_special) check_screen(function, {device, Kind::kSpecial, Mode::kStrict});
    if (function.has_sanity) check_screen(function, {device, Kind::kSanity, Mode::kStrict});
  }
}

// No built-in of one operand must be correctly rounded and underflows, as the square of a power of two does.
TEST(Screen, KeepsTheSignOfAZeroBesideAPowerOfTwo) {
  const Row square("square", kExact, reference<1>([](auto x) { return x * x; }, precise(mpfr_sqr)));
  for (const Function& function : functions_of({square}))
    check_screen(function, {capable_device(), Kind::kAccuracy, Mode::kStrict});
}

// Each exact result lies at or just beside a power of two, on either side.
TEST(Screen, GivesTrueErrorsBesideAPowerOfTwo) {
  const ocl::DeviceFacts device = capable_device();
  for (const auto& [group, centre] : {std::pair{"exp", 0},
                                      {"exp2", 0},
                                      {"exp2", 3},
                                      {"cos", 0},
                                      {"tanh", 64},
                                      {"log", 1},
                                      {"log2", 4},
                                      {"log10", 100}}) {
    for (const Type type : kFloatingTypes) {
      const Operation operation = function_named(group, type).operations().front();
      const auto oracle = operation.make_oracle(operation, {device, Kind::kAccuracy, Mode::kStrict});
      for (int step = 0; step < 160; ++step) {
        const Lanes point{encode(type, centre + std::ldexp(step % 2 == 0 ? 1.0L : -1.0L, -2 - step / 2))};
        const Verdict nearest = oracle->decide(point, {}, Effort::kPrecise);
        if (nearest.outcome == Outcome::kNotJudged) continue;
        for (const int off : {-1, 0, 1, 2}) {
          const Lanes results{neighbour(type, nearest.expected, off)};
          const Verdict truth = oracle->decide(point, results, Effort::kPrecise);
          const float share = screened_share(*oracle, operation, point, results);
          const double error =
              share == kSuspect ? oracle->decide(point, results, Effort::kFast).error : share * truth.limit;
          ASSERT_NEAR(error, truth.error, 0.004) << text_of(operation, point) << ", " << off << " places off";
          // Sweeps have whole binades of these, and would be slow if they went to MPFR.
          const bool fills_binades = centre == 0 || centre == 64;
          ASSERT_TRUE(!fills_binades || std::abs(off) > 1 || type == Type::kHalf || share != kSuspect)
              << text_of(operation, point);
        }
      }
    }
  }
}

// A suspect takes a hundred times as long to judge, so a few of them set the pace of a sweep of all floats.
TEST(Screen, ClearsTheRightResultsOfAllBinades) {
  constexpr Bits kPoints = 1024;
  const ocl::DeviceFacts device = capable_device();
  for (const Function& function : all_functions()) {
    // For a tiny operand fast_normalize has two right results, and the screen knows one.
    if (!function.is_real || function.type != Type::kFloat || function.group == "fast_normalize") continue;
    const Operation operation = function.operations().front();
    if (lane_types(operation.operands) != std::vector{Type::kFloat} ||
        lane_types(operation.results).size() != 1)
      continue;
    const auto oracle = operation.make_oracle(operation, {device, Kind::kAccuracy, Mode::kStrict});
    std::size_t suspects = 0;
    for (Bits i = 0; i < kPoints; ++i) {
      const Lanes point{i << 22 | 0x12345};
      const Lanes right{oracle->decide(point, {}, Effort::kPrecise).expected};
      suspects += screened_share(*oracle, operation, point, right) == kSuspect ? 1 : 0;
    }
    EXPECT_LE(suspects, kPoints / 100) << function.group;
  }
}

TEST(Screen, SeesOneBitInWhichOverloadsDiffer) {
  constexpr std::size_t kPoints = 50;
  const std::vector<Port> ports{{Type::kFloat}, {Type::kChar, 3}};
  const std::array<OwnedTable, 3> owned{{{ports, kPoints}, {ports, kPoints}, {ports, kPoints}}};
  const std::vector<Table> tables(owned.begin(), owned.end());
  for (const Table& table : tables) {
    for (const Column& column : table.columns) {
      for (std::size_t at = 0; at < kPoints * column.point_bytes(); ++at) {
        column.data[at] = std::byte{0x10};
        const std::size_t point = at / column.point_bytes();
        ASSERT_EQ(all_agree(tables, 1, kPoints - 2), point == 0 || point == kPoints - 1) << at;
        column.data[at] = std::byte{};
      }
    }
  }
}

TEST(Screen, GivesEachPointToTheOneCaseThatDecidesIt) {
  const ocl::DeviceFacts device = capable_device();
  std::set<std::string> with_undefined_calls;
  for (const Function& function : all_functions()) {
    if (!function.is_real || !function.has_special) continue;
    const Operation operation = function.operations().front();
    const auto special = operation.make_oracle(operation, {device, Kind::kSpecial, Mode::kStrict});
    const auto accuracy = operation.make_oracle(operation, {device, Kind::kAccuracy, Mode::kStrict});
    const OwnedTable operands(operation.operands, kChunkPoints);
    for (const Lanes& point : sample_points(operation, {device, Kind::kSpecial, Mode::kStrict}, 200)) {
      operands.write(0, point.data());
      std::size_t owners = 0;
      for (Oracle* oracle : {special.get(), accuracy.get()}) {
        const bool decides = oracle->decide(point, {}, Effort::kFast).outcome != Outcome::kNotJudged;
        ASSERT_EQ(oracle->prepare(operands, 1), decides ? 1 : 0) << text_of(operation, point);
        owners += decides ? 1 : 0;
      }
      ASSERT_LE(owners, 1) << text_of(operation, point);
      if (owners == 0) with_undefined_calls.insert(function.group);
    }
  }
  EXPECT_EQ(with_undefined_calls,
            (std::set<std::string>{"clamp", "cross", "dot", "fast_distance", "fast_length", "fast_normalize",
                                   "max", "min", "mix", "smoothstep"}));
}

TEST(Screen, LetsNoWrongResultThroughUnderLooserRules) {
  const ocl::DeviceFacts capable = capable_device();
  const ocl::DeviceFacts weakest = weakest_device();
  for (const Function& function : all_functions()) {
    if (!function.is_real || function.type != Type::kFloat) continue;
    check_screen(function, {capable, Kind::kAccuracy, Mode::kRelaxed});
    check_screen(function, {capable, Kind::kSanity, Mode::kRelaxed});
    check_screen(function, {capable, Kind::kAccuracy, Mode::kFlushing});
    check_screen(function, {weakest, Kind::kAccuracy, Mode::kStrict});
  }
}

}  // namespace
}  // namespace clproof::builtins
