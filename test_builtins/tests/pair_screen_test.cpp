// Holds the double-double screen against MPFR.

#include <gtest/gtest.h>

#include "catalog/row.hpp"
#include "tests/support.hpp"

namespace clproof::builtins {
namespace {

// The share of the results that the screen clears. It must take the right points, and give true errors.
double hold_against_mpfr(const Operation& operation, Oracle& oracle, std::span<const Lanes> points) {
  const OwnedTable operands(operation.operands, kChunkPoints);
  const OwnedTable results(operation.results, kChunkPoints);
  std::vector<Verdict> truths;
  std::size_t judged = 0;
  for (std::size_t i = 0; i < points.size(); ++i) {
    const Bits nearest = oracle.decide(points[i], {}, Effort::kFast).expected;
    const Lanes got{i % 8 < 6 ? nearest : neighbour(Type::kDouble, nearest, i % 2 == 0 ? 1 : -1)};
    operands.write(i, points[i].data());
    results.write(i, got.data());
    truths.push_back(oracle.decide(points[i], got, Effort::kPrecise));
    judged += truths.back().outcome == Outcome::kNotJudged ? 0 : 1;
  }
  EXPECT_EQ(oracle.prepare(operands, points.size()), judged);
  Shares shares{};
  oracle.screen(results, shares);
  std::size_t cleared = 0;
  for (std::size_t i = 0; i < points.size(); ++i) {
    if (shares[i] == kSuspect) continue;
    ++cleared;
    EXPECT_NE(truths[i].outcome, Outcome::kWrong);
    EXPECT_NEAR(shares[i] * oracle.limits()[i], truths[i].error, 0.004)
        << exact_text(Type::kDouble, points[i][0]) << ", " << std::hex << points[i][1];
  }
  return static_cast<double>(cleared) / static_cast<double>(points.size());
}

TEST(PairScreen, GivesTheErrorsThatMpfrGives) {
  const ocl::DeviceFacts device = capable_device();
  const Conditions conditions{device, Kind::kAccuracy, Mode::kStrict};
  std::size_t functions = 0;
  for (const Row& row : math_rows()) {
    if (row.rules.reference.in_pairs == nullptr) continue;
    SCOPED_TRACE(row.name);
    ++functions;
    const Operation operation = function_named(row.name, Type::kDouble).operations().front();
    const auto oracle = operation.make_oracle(operation, conditions);
    const std::vector<Lanes> points = sample_points(operation, conditions, 2 * kChunkPoints);
    for (std::size_t first = 0; first + kChunkPoints <= points.size() && !HasFailure(); first += kChunkPoints)
      EXPECT_GT(hold_against_mpfr(operation, *oracle, std::span(points).subspan(first, kChunkPoints)), 0.7);
  }
  if (functions == 0) GTEST_SKIP() << "this processor lacks AVX2";
}

#ifdef __x86_64__
// The test above has only the widest routines that the processor can run.
TEST(PairScreen, IsTheSameWithAvx2AndAvx512) {
  if (!__builtin_cpu_supports("avx512dq")) GTEST_SKIP() << "this processor lacks AVX-512";
  const ocl::DeviceFacts device = capable_device();
  const Conditions conditions{device, Kind::kAccuracy, Mode::kStrict};
  for (std::size_t k = 0; usual::kPairRoutines[k].name != nullptr; ++k) {
    SCOPED_TRACE(usual::kPairRoutines[k].name);
    const Operation operation =
        function_named(usual::kPairRoutines[k].name, Type::kDouble).operations().front();
    const std::vector<Lanes> points = sample_points(operation, conditions, 2 * kChunkPoints);
    using Values = std::array<double, kChunkPoints>;
    std::array<Values, 2> operands{};
    for (std::size_t i = 0; i < kChunkPoints; ++i) {
      for (std::size_t lane = 0; lane < operation.operands.size(); ++lane)
        operands.at(lane)[i] = static_cast<double>(
            decode(operation.operands[lane].type, points.at(points.size() - 1 - i)[lane]));
    }
    const auto results_of = [&](const NamedPairRoutine& routine) {
      std::array<Values, 2> pairs{};
      routine.evaluate(std::array<const double*, 2>{operands[0].data(), operands[1].data()}.data(),
                       pairs[0].data(), pairs[1].data(), kChunkPoints);
      for (Values& parts : pairs)
        std::ranges::replace_if(
            parts, [](double part) { return std::isnan(part); }, 0);
      return pairs;
    };
    EXPECT_EQ(results_of(usual::kPairRoutines[k]), results_of(avx512::kPairRoutines[k]));
  }
}
#endif

TEST(PairScreen, GivesTheErrorsOfTinyExponentials) {
  const ocl::DeviceFacts device = capable_device();
  for (const auto& [name, per_bit] : {std::pair{"exp", 0.6931L}, {"exp2", 1.0L}, {"exp10", 0.30103L}}) {
    SCOPED_TRACE(name);
    const Operation operation = function_named(name, Type::kDouble).operations().front();
    const auto oracle = operation.make_oracle(operation, {device, Kind::kAccuracy, Mode::kStrict});
    std::vector<Lanes> points;
    for (std::size_t i = 0; i < kChunkPoints; ++i)
      points.push_back({encode(Type::kDouble, -per_bit * (940 + 0.17L * i))});
    EXPECT_GT(hold_against_mpfr(operation, *oracle, points), 0.7);
  }
}

TEST(PairScreen, GivesTheErrorsOfErrorFunctionsInEachOfTheirRanges) {
  const ocl::DeviceFacts device = capable_device();
  for (const auto& [name, step] : {std::pair{"erf", 0.00401L},
                                   {"erf", -0.00233L},
                                   {"erfc", 0.0243L},
                                   {"erfc", 0.00151L},
                                   {"erfc", -0.00417L}}) {
    SCOPED_TRACE(name);
    const Operation operation = function_named(name, Type::kDouble).operations().front();
    const auto oracle = operation.make_oracle(operation, {device, Kind::kAccuracy, Mode::kStrict});
    std::vector<Lanes> points;
    for (std::size_t i = 1; i <= kChunkPoints; ++i) points.push_back({encode(Type::kDouble, step * i)});
    EXPECT_GT(hold_against_mpfr(operation, *oracle, points), 0.9);
  }
}

// Of all doubles, this one lies nearest to a multiple of a quarter turn.
TEST(PairScreen, ReducesTheHardestAngle) {
  const ocl::DeviceFacts device = capable_device();
  for (const char* name : {"cos", "tan"}) {
    const Operation operation = function_named(name, Type::kDouble).operations().front();
    const auto oracle = operation.make_oracle(operation, {device, Kind::kAccuracy, Mode::kStrict});
    const std::vector<Lanes> points(8, {encode(Type::kDouble, 6381956970095103 * 0x1p797)});
    EXPECT_EQ(hold_against_mpfr(operation, *oracle, points), 1);
  }
}

}  // namespace
}  // namespace clproof::builtins
