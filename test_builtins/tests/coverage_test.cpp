// How much of each case's input space can fail.

#include <gmock/gmock.h>

#include <cmath>
#include <map>
#include <set>

#include "check/exploration.hpp"
#include "tests/support.hpp"

namespace clproof::builtins {
namespace {

using ::testing::Contains;

// The share of the swept points at which a result of poison fails the sanity case, or else the accuracy or
// the special case. Nothing for a case that only measures.
std::optional<double> share_that_can_fail(const Operation& operation, Kind kind, Mode mode) {
  const ocl::DeviceFacts device = capable_device();
  const Conditions conditions{device, kind, mode};
  std::vector<std::unique_ptr<Oracle>> oracles;
  oracles.push_back(operation.make_oracle(operation, conditions));
  if (!oracles.front()->has_limit()) return std::nullopt;
  if (kind == Kind::kAccuracy && !conditions.liberties.is_unsafe)
    oracles.push_back(operation.make_oracle(operation, {device, Kind::kSpecial, mode}));
  // A scalar operand keeps its value for a whole granule.
  const std::uint64_t count =
      std::ranges::any_of(operation.operands, &Port::is_scalar) ? 64 * kGranulePoints : 384;
  const auto points = points_of(
      operation, Inputs(operation, conditions, {0, all_bits(operation.operands[0].type)}).sweep({count, 0}));
  const auto can_fail = [&](const Lanes& point) {
    for (const Bits poison : {Bits{0x7b7b7b7b7b7b7b7b}, ~Bits{0}}) {
      Lanes results;
      results.fill(poison & all_bits(operation.results[0].type));
      for (const auto& oracle : oracles) {
        if (oracle->decide(point, results, Effort::kFast).outcome == Outcome::kWrong) return true;
      }
    }
    return false;
  };
  return static_cast<double>(std::ranges::count_if(points, can_fail)) / static_cast<double>(points.size());
}

// Each exception has calls that the specification leaves undefined.
double least_share(const Function& function) {
  const std::map<std::string, double> exceptions{{"mix", 0.3},
                                                 {"smoothstep", 0.3},
                                                 {"clamp", 0.4},
                                                 {"dot", 0.4},
                                                 {"cross", 0.3},
                                                 {"fast_length", 0.4},
                                                 {"fast_distance", 0.4},
                                                 {"fast_normalize", 0.4},
                                                 {"op_mul", 0.5},
                                                 {"op_add", 0.7},
                                                 {"op_sub", 0.7},
                                                 {"mul24", 0.4},
                                                 {"mad24", 0.4},
                                                 {"bitfield_insert", 0.2},
                                                 {"bitfield_extract_signed", 0.2},
                                                 {"bitfield_extract_unsigned", 0.2}};
  const bool may_not_fit = (function.group.starts_with("convert_") || function.group.starts_with("cast_")) &&
                           function.group.find("_sat") == std::string::npos;
  if (may_not_fit) return 0.1;
  return exceptions.contains(function.group) ? exceptions.at(function.group) : 0.85;
}

TEST(Coverage, MostOfEachCasesInputsCanFail) {
  for (const Function& function : all_functions()) {
    for (const Mode mode : {Mode::kStrict, Mode::kFlushing}) {
      if (mode == Mode::kFlushing && !function.is_real) continue;
      const auto share = share_that_can_fail(function.operations().front(), Kind::kAccuracy, mode);
      EXPECT_TRUE(share ? *share >= least_share(function) : function.has_sanity)
          << function.group << "." << variant_name(function.type, Kind::kAccuracy, mode) << ": "
          << share.value_or(0);
    }
  }
}

// Relaxed math prescribes no NaN outside a domain, and bounds some functions only near zero.
TEST(Coverage, MuchOfEachRelaxedCasesInputsCanFail) {
  for (const Function& function : all_functions()) {
    if (!function.has_modes || function.type != Type::kFloat) continue;
    for (const Mode mode : {Mode::kRelaxed, Mode::kUnsafe}) {
      const auto share = share_that_can_fail(function.operations().front(), Kind::kAccuracy, mode);
      EXPECT_TRUE(share ? *share >= std::min(0.4, least_share(function)) : function.is_real)
          << function.group << "." << variant_name(function.type, Kind::kAccuracy, mode) << ": "
          << share.value_or(0);
    }
  }
}

TEST(Coverage, AllOfEachSanityCasesInputsCanFail) {
  for (const Function& function : all_functions()) {
    for (const Mode mode : {Mode::kStrict, Mode::kRelaxed}) {
      if (mode == Mode::kStrict ? !function.has_sanity : !function.is_real) continue;
      EXPECT_EQ(share_that_can_fail(function.operations().front(), Kind::kSanity, mode), 1)
          << function.group << "." << variant_name(function.type, Kind::kSanity, mode);
    }
  }
}

TEST(Coverage, RelaxedPowersCanFailWithEachSmallLiteral) {
  const ocl::DeviceFacts device = capable_device();
  const Conditions conditions{device, Kind::kSanity, Mode::kRelaxed};
  for (const char* group : {"pow", "powr", "pown", "rootn"}) {
    std::set<Real> judged;
    for (const Operation& operation :
         operations_for(function_named(group, Type::kFloat), Mode::kRelaxed, Tier::kQuick, {})) {
      if (operation.operands[1].literals.empty()) continue;
      const auto oracle = operation.make_oracle(operation, conditions);
      for (const Lanes& point : sample_points(operation, conditions, 384)) {
        if (oracle->decide(point, {encode(Type::kFloat, -1e30)}, Effort::kFast).outcome == Outcome::kWrong)
          judged.insert(decode(operation.operands[1].type, point[1]));
      }
    }
    EXPECT_THAT(judged, ::testing::IsSupersetOf({-1, 1, 2, 3})) << group;
  }
}

TEST(Coverage, SanityCasesDrawZerosAndNegativeWholeNumbers) {
  const ocl::DeviceFacts device = capable_device();
  for (const char* group : {"native_sin", "tanh", "pow", "pown"}) {
    const Operation operation = function_named(group, Type::kFloat).operations().front();
    for (std::size_t k = 0; k < operation.operands.size(); ++k) {
      std::set<Real> drawn;
      for (const Lanes& point : sample_points(operation, {device, Kind::kSanity, Mode::kRelaxed}, 4096))
        drawn.insert(decode(operation.operands[k].type, point[k]));
      EXPECT_THAT(drawn, ::testing::IsSupersetOf({0, -1, -2})) << group;
    }
  }
}

// The signs and binades of the first operand, in the sanity case under relaxed math.
std::set<std::pair<bool, int>> sane_binades(const std::string& group, Type type) {
  const ocl::DeviceFacts device = capable_device();
  const Operation operation = function_named(group, type).operations().front();
  std::set<std::pair<bool, int>> binades;
  for (const Lanes& point : sample_points(operation, {device, Kind::kSanity, Mode::kRelaxed}, 4096)) {
    const Real x = decode(type, point[0]);
    binades.emplace(x < 0, std::ilogb(x));
  }
  return binades;
}

TEST(Coverage, SanityCasesHaveBothSignsAndManyBinades) {
  for (const char* group :
       {"pow", "pown", "rootn", "cbrt", "tanh", "native_sin", "native_tan", "lgamma", "atan2"}) {
    const auto binades = sane_binades(group, Type::kFloat);
    for (const bool is_negative : {false, true}) {
      for (int exponent = -5; exponent <= 1; ++exponent)
        EXPECT_THAT(binades, Contains(std::pair(is_negative, exponent))) << group;
    }
  }
  EXPECT_GE(sane_binades("native_log", Type::kFloat).size(), 50U);
  EXPECT_GE(sane_binades("lgamma", Type::kHalf).size(), 12U);
}

// Formulas that the specification allows under relaxed math, with each step as wrong as it may be.
TEST(Coverage, SanityCasesAccuseNoFairFormula) {
  using Formula = float (*)(float, float);
  const std::map<std::string, Formula> formulas{
      {"tan", [](float x, float) { return (std::sin(x) + 0x1p-11F) / (std::cos(x) - 0x1p-11F); }},
      {"tanh", [](float x, float) { return (std::exp(x) - std::exp(-x)) / (std::exp(x) + std::exp(-x)); }},
      {"asinh", [](float x, float) { return std::log(x + std::sqrt(x * x + 1) * (1 + 0x1p-22F)); }},
      {"expm1", [](float x, float) { return std::exp(x) * (1 + 0x1p-18F) - 1; }},
      {"native_sin", [](float x, float) { return std::sin(x) + 0x1p-9F; }},
      {"powr", [](float x, float y) { return std::exp2(y * (std::log2(x) + 0x1p-21F)); }}};
  const ocl::DeviceFacts device = capable_device();
  const Conditions conditions{device, Kind::kSanity, Mode::kRelaxed};
  for (const auto& [group, formula] : formulas) {
    const Operation operation = function_named(group, Type::kFloat).operations().front();
    const auto oracle = operation.make_oracle(operation, conditions);
    for (const Lanes& point : sample_points(operation, conditions, 4096)) {
      const auto x = static_cast<float>(decode(Type::kFloat, point[0]));
      const float got = formula(x, static_cast<float>(decode(Type::kFloat, point[1])));
      ASSERT_EQ(oracle->decide(point, {encode(Type::kFloat, got)}, Effort::kFast).outcome, Outcome::kRight)
          << group << " at " << x;
    }
  }
}

// The error rises toward one place of one binade, by 0.02 ulp for each halving of the distance. It passes
// the limit of 2 ulp only within about 2^-23 of the binade.
Bits nearly_right_cbrt(Bits operand) {
  const Real x = decode(Type::kDouble, operand);
  const Real exact = std::cbrt(x);
  if (!(x > 16 && x < 32)) return encode(Type::kDouble, exact);
  const Real ulps = 0.97L + std::log2(std::fabs(x - 23.4567L) / 16 + 0x1p-30L) / -44;
  return encode(Type::kDouble, exact + ulps * 0x1p-51L);
}

TEST(Search, ClimbsToAnErrorThatTheSweepMisses) {
  const ocl::DeviceFacts device = capable_device();
  const Conditions conditions{device, Kind::kAccuracy, Mode::kStrict};
  const Function& function = function_named("cbrt", Type::kDouble);
  Operation operation = function.operations().front();
  operation.overloads.resize(1);
  bool drops_weak_leads = false;
  const auto evaluate = [&](const std::vector<Stage>& stages, bool /*is_sweep*/) {
    const std::vector<Lanes> points = points_of(operation, stages);
    const OwnedTable operands(operation.operands, points.size() + kChunkPoints);
    const OwnedTable results(operation.results, points.size() + kChunkPoints);
    for (std::size_t i = 0; i < points.size(); ++i) {
      operands.write(i, points[i].data());
      results.columns[0].set(i, nearly_right_cbrt(points[i][0]));
    }
    std::atomic<std::uint64_t> confirmations = 0;
    const std::vector<KnownFault> known;
    Scorer scorer(operation, conditions, known, confirmations);
    if (drops_weak_leads) scorer.tally.leads.raise_threshold(stages.front().lead_threshold);
    scorer.score(operands, {results}, points.size(), false);
    return std::move(scorer.tally);
  };
  const auto failing_error = [&](const Allowance& allowance) {
    const Tally tally = explore(Inputs(operation, conditions, {0, ~Bits{0}}), allowance, evaluate).tally;
    return tally.failures.empty() ? 0 : tally.failures.front().verdict.error;
  };
  Allowance allowance =
      allowance_for({&function, conditions.kind, conditions.mode}, operation, 1, Tier::kQuick, Pace::kCpu);
  const double found = failing_error(allowance);
  EXPECT_GT(found, 2);
  drops_weak_leads = true;
  EXPECT_EQ(failing_error(allowance), found);
  allowance.rounds = 0;
  EXPECT_EQ(failing_error(allowance), 0);
}

TEST(Search, IsLongerOnAGpuExceptForWholeVectors) {
  const auto is_longer = [](const char* name) {
    const Function& function = function_named(name, Type::kDouble);
    const auto points = [&](Pace pace) {
      const Subject subject{&function, Kind::kAccuracy, Mode::kStrict};
      return allowance_for(subject, function.operations().front(), 1, Tier::kStandard, pace).search;
    };
    return points(Pace::kGpu) > points(Pace::kCpu);
  };
  EXPECT_TRUE(is_longer("exp"));
  EXPECT_FALSE(is_longer("dot"));
}

}  // namespace
}  // namespace clproof::builtins
