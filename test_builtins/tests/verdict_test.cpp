// The acceptance rules, on results worked out from the specification.

#include <gtest/gtest.h>

#include <cfloat>
#include <climits>
#include <cmath>

#include "cases/findings.hpp"
#include "judge/flaw.hpp"
#include "tests/support.hpp"

namespace clproof::builtins {
namespace {

constexpr Real kInf = HUGE_VALL;
constexpr Real kNan = std::numeric_limits<Real>::quiet_NaN();
constexpr Outcome kRight = Outcome::kRight;
constexpr Outcome kWrong = Outcome::kWrong;
constexpr Outcome kNotJudged = Outcome::kNotJudged;
constexpr Outcome kAdvisory = Outcome::kAdvisory;
constexpr Type kFloat = Type::kFloat;

struct Example {
  std::string group;
  Type type;
  std::vector<Real> operands;
  std::vector<Real> results;
  Outcome outcome;
};

Lanes encoded(const std::vector<Port>& ports, const std::vector<Real>& values) {
  Lanes lanes{};
  const std::vector<Type> types = lane_types(ports);
  for (std::size_t k = 0; k < values.size(); ++k) lanes[k] = encode(types.at(k), values[k]);
  return lanes;
}

void expect(Kind kind, Mode mode, const ocl::DeviceFacts& device, const std::vector<Example>& examples,
            std::optional<double> limit = {}) {
  for (const Example& example : examples) {
    const std::vector<Operation> operations = function_named(example.group, example.type).operations();
    const Operation& operation =
        *std::ranges::find(operations, example.operands.size(),
                           [](const Operation& candidate) { return lane_types(candidate.operands).size(); });
    SCOPED_TRACE(::testing::Message()
                 << example.group << "(" << example.operands[0] << ") = " << example.results[0]);
    const auto oracle =
        operation.make_oracle(operation, {.device = device, .kind = kind, .mode = mode, .limit = limit});
    const Lanes operands = encoded(operation.operands, example.operands);
    const Lanes results = encoded(operation.results, example.results);
    const Verdict verdict = oracle->decide(operands, results, Effort::kPrecise);
    EXPECT_EQ(verdict.outcome, example.outcome);

    const float share = screened_share(*oracle, operation, operands, results);
    if (example.outcome == kNotJudged) {
      EXPECT_EQ(share, 0);
    } else if (example.outcome != kRight) {
      EXPECT_EQ(share, kSuspect);
    }
    if (example.outcome == kAdvisory) {
      EXPECT_NE(verdict.rule.find(" should "), std::string_view::npos);
      EXPECT_NE(verdict.expected, results[verdict.lane]);
    }
  }
}

TEST(Verdicts, SanityCasesJudgeZerosWhereAFairFormulaIsRight) {
  expect(Kind::kSanity, Mode::kRelaxed, capable_device(),
         {{"native_sin", kFloat, {0}, {42}, kWrong},
          {"tanh", kFloat, {0}, {42}, kWrong},
          {"tanh", kFloat, {-40}, {kNan}, kWrong},
          {"tanh", kFloat, {44}, {kNan}, kNotJudged},
          {"pow", kFloat, {-3, 0}, {42}, kWrong},
          {"pow", kFloat, {0, 2}, {42}, kWrong},
          {"pow", kFloat, {-0.0L, 3}, {0}, kRight},
          {"pow", kFloat, {0, 0}, {kNan}, kNotJudged},
          {"pow", kFloat, {0, -1}, {0}, kNotJudged},
          {"powr", kFloat, {0, 0}, {kNan}, kNotJudged},
          {"pown", kFloat, {3, 0}, {42}, kWrong},
          {"pown", kFloat, {0, 0}, {kNan}, kNotJudged},
          {"rootn", kFloat, {0, 2}, {42}, kWrong},
          {"rootn", kFloat, {2, 0}, {42}, kNotJudged},
          {"atan2", kFloat, {0, 1}, {42}, kWrong},
          {"atan2", kFloat, {0, -1}, {0}, kNotJudged},
          {"atan2", kFloat, {1, 0}, {kNan}, kNotJudged},
          {"tanpi", kFloat, {2}, {42}, kNotJudged},
          {"normalize", kFloat, {0, 0}, {kNan, kNan}, kNotJudged}});
}

TEST(Verdicts, TheUsersLimitIsTheWholeLimit) {
  const ocl::DeviceFacts device = capable_device();
  const auto with_one_ulp = [&](Mode mode, const std::vector<Example>& examples) {
    expect(Kind::kAccuracy, mode, device, examples, 1);
  };
  with_one_ulp(Mode::kStrict, {{"dot", kFloat, {1, 2, 3, 4}, {0}, kWrong},
                               {"dot", kFloat, {1, 2, 3, 4}, {11 + 0x1p-20L}, kRight},
                               {"dot", kFloat, {0x1p60, 1, -0x1p60, 1, 1, 1}, {0}, kWrong},
                               {"cross", kFloat, {1, 0.5, 2, 3, 1, 4}, {0, 0, 0}, kWrong},
                               {"length", kFloat, {3, 4}, {5 + 0x1p-20L}, kWrong},
                               {"distance", kFloat, {4, 5, 1, 1}, {5 + 0x1p-20L}, kWrong},
                               {"normalize", kFloat, {3, 4}, {0.6L + 0x1p-23L, 0.8L}, kWrong}});
  with_one_ulp(Mode::kRelaxed, {{"sin", kFloat, {1}, {std::sin(1.0L) + 0x1p-12L}, kWrong},
                                {"exp", kFloat, {8}, {std::exp(8.0L) + 0x1p-10L}, kWrong},
                                {"sin", kFloat, {4}, {0}, kNotJudged}});
}

TEST(Verdicts, ClampMayTakeOnlyASignallingNanToItsUpperBound) {
  const ocl::DeviceFacts device = capable_device();
  const Operation clamp = function_named("clamp", kFloat).operations().front();
  const auto oracle = clamp.make_oracle(clamp, {device, Kind::kSpecial, Mode::kStrict});
  const auto outcome = [&](Bits nan, Real result) {
    return oracle
        ->decide({nan, encode(kFloat, 1), encode(kFloat, 2)}, {encode(kFloat, result)}, Effort::kPrecise)
        .outcome;
  };
  EXPECT_EQ(outcome(0x7f800001, 1), kRight);
  EXPECT_EQ(outcome(0x7f800001, 2), kRight);
  EXPECT_EQ(outcome(0x7f800001, 1.5), kWrong);
  EXPECT_EQ(outcome(0x7fc00000, 2), kWrong);
}

TEST(Verdicts, MeasureUlpsAsTheSpecificationDoes) {
  expect(
      Kind::kAccuracy, Mode::kStrict, capable_device(),
      {// Above a power of two, each step is two ulps.
       {"cbrt", kFloat, {8}, {2 + 0x1p-22}, kRight},
       {"cbrt", kFloat, {8}, {2 + 0x1p-21}, kWrong},
       {"cbrt", kFloat, {8}, {2 - 0x2p-23}, kRight},
       {"cbrt", kFloat, {8}, {2 - 0x3p-23}, kWrong},
       {"cbrt", kFloat, {8}, {kNan}, kWrong},
       {"exp", kFloat, {100}, {kInf}, kRight},
       {"exp", kFloat, {100}, {FLT_MAX}, kWrong},
       {"exp", kFloat, {88}, {kInf}, kWrong},
       // A tie goes to the even neighbour, and a fused sum is rounded once.
       {"op_add", kFloat, {1, 0x1p-24}, {1}, kRight},
       {"op_add", kFloat, {1, 0x1p-24}, {1 + 0x1p-23}, kWrong},
       {"fma", kFloat, {1 + 0x1p-12, 1 + 0x1p-12, 0x1p-100}, {1 + 0x1p-11 + 0x1p-23}, kRight},
       {"fma", kFloat, {1 + 0x1p-12, 1 + 0x1p-12, 0x1p-100}, {1 + 0x1p-11}, kWrong},
       {"mad", kFloat, {1 + 0x1p-12, 1 + 0x1p-12, 0x1p-100}, {1 + 0x1p-11}, kRight},
       {"mad", kFloat, {2, 3, 4}, {6}, kWrong},
       {"op_mul_add_unfused", kFloat, {1 + 0x1p-12, 1 + 0x1p-12, 0x1p-100}, {1 + 0x1p-11 + 0x1p-23}, kWrong},
       {"cross", kFloat, {1, 2, 3, 4, 5, 6, 7, 8}, {-4, 8, -4 + 0x1p-20, 0}, kRight},
       {"cross", kFloat, {1, 2, 3, 4, 5, 6, 7, 8}, {-4, 8, -4, 0x1p-20}, kWrong},
       {"length", kFloat, {0x3p100, 0x4p100}, {0x5p100}, kRight},
       {"length", kFloat, {0x3p100, 0x4p100}, {kInf}, kWrong}});
}

TEST(Verdicts, AvoidMistakesOfTheKhronosSuite) {
  expect(Kind::kAccuracy, Mode::kStrict, capable_device(),
         {{"ldexp", kFloat, {0x1.6694eep+20, 2147483207}, {kInf}, kRight},
          {"ldexp", kFloat, {0x1.6694eep+20, 2147483207}, {0}, kWrong},
          {"hypot", Type::kHalf, {-48864, 43648}, {kInf}, kRight},
          {"mix", kFloat, {1, 2, 0.5}, {kNan}, kWrong}});
  expect(Kind::kSanity, Mode::kStrict, capable_device(),
         {{"mix", Type::kDouble, {0.25, 0.75, 0.5}, {kNan}, kWrong},
          {"mix", Type::kDouble, {0.25, 0.75, 0.5}, {0.5}, kRight},
          {"mad", Type::kDouble, {0.5, 0.5, 0.5}, {0.25}, kWrong},
          {"native_sin", kFloat, {0.5}, {kNan}, kWrong},
          {"native_sin", kFloat, {0.5}, {0.48}, kRight}});
}

TEST(Verdicts, GivePrescribedResultsNoAllowance) {
  expect(Kind::kSpecial, Mode::kStrict, capable_device(),
         {{"fabs", kFloat, {-0.0}, {-0.0}, kWrong},
          {"sinpi", kFloat, {1}, {0.0}, kRight},
          {"sinpi", kFloat, {1}, {-0.0}, kWrong},
          {"cospi", kFloat, {0.5}, {-0.0}, kWrong},
          {"tanpi", kFloat, {1}, {-0.0}, kRight},
          {"tanpi", kFloat, {-0.5}, {kInf}, kWrong},
          {"exp", kFloat, {0}, {1 - 0x1p-24}, kWrong},
          {"acospi", kFloat, {0}, {0.5 - 0x1p-25}, kRight},
          {"pown", kFloat, {kNan, 0}, {1}, kRight},
          {"powr", kFloat, {1, kNan}, {1}, kWrong},
          {"fmax", kFloat, {0.0, -0.0}, {-0.0}, kRight},
          {"fract", kFloat, {-kInf}, {-0.0, -kInf}, kRight},
          {"frexp", kFloat, {kInf}, {kInf, 1}, kWrong},
          {"remquo", kFloat, {1, 0}, {kNan, 1}, kWrong},
          {"ilogb", kFloat, {0}, {-INT_MAX, -INT_MAX, INT_MAX}, kRight},
          {"ilogb", kFloat, {0}, {INT_MIN, -INT_MAX, INT_MAX}, kWrong},
          {"nextafter", kFloat, {-0.0, 1}, {0x1p-149}, kRight},
          {"lgamma_r", kFloat, {-2}, {kInf, 0}, kRight},
          {"lgamma_r", kFloat, {-2}, {kInf, 1}, kWrong},
          {"dot", kFloat, {0, 0, 0, 0}, {0}, kRight},
          {"dot", kFloat, {0, 0, 0, 0}, {kNan}, kWrong},
          {"dot", kFloat, {kNan, kInf, 1, 1}, {kNan}, kRight},
          {"dot", kFloat, {kNan, kInf, 1, 1}, {42}, kWrong},
          {"cross", kFloat, {kNan, 2, 3, 4, 5, 6}, {-3, kNan, kNan}, kRight},
          {"cross", kFloat, {kNan, 2, 3, 4, 5, 6}, {-3, 42, kNan}, kWrong},
          {"cross", kFloat, {kNan, 2, 3, 4, 5, 6}, {42, kNan, kNan}, kWrong},
          {"normalize", kFloat, {-kInf, 5}, {-1, 0}, kRight},
          {"sign", kFloat, {kNan}, {0}, kRight},
          {"clamp", kFloat, {kNan, 1, 2}, {1}, kRight},
          {"max", kFloat, {-0.0, 0.0}, {-0.0}, kRight},
          {"max", kFloat, {kNan, 1}, {7}, kNotJudged}});
}

TEST(Verdicts, OnlyAdviseOnWhatTheSpecificationLeavesOpen) {
  expect(Kind::kSpecial, Mode::kStrict, capable_device(),
         {{"max", kFloat, {-0.0, 0.0}, {0.0}, kAdvisory},
          {"min", Type::kDouble, {0.0, -0.0}, {-0.0}, kAdvisory},
          {"min", Type::kHalf, {0.0, -0.0}, {0.0}, kRight},
          {"max", kFloat, {0.0, 0.0}, {-0.0}, kWrong},
          {"max", kFloat, {-0.0, -1}, {0.0}, kWrong},
          {"max", kFloat, {-0.0, 0.0}, {1}, kWrong},
          {"lgamma_r", kFloat, {-0.0}, {kInf, -1}, kAdvisory},
          {"lgamma_r", kFloat, {-0.0}, {kInf, 0}, kRight},
          {"lgamma_r", kFloat, {-0.0}, {kInf, 1}, kWrong},
          {"lgamma_r", kFloat, {-0.0}, {7, -1}, kWrong},
          {"convert_int_sat", kFloat, {kNan}, {INT_MIN}, kAdvisory},
          {"convert_uchar_sat_rtp", Type::kDouble, {kNan}, {128}, kAdvisory},
          {"convert_int_sat", kFloat, {kNan}, {0}, kRight},
          {"convert_int_sat", kFloat, {kInf}, {INT_MIN}, kWrong},
          {"convert_double", kFloat, {kNan}, {0}, kWrong}});
  ocl::DeviceFacts newer = capable_device();
  newer.version = {3, 1};
  expect(Kind::kSpecial, Mode::kStrict, newer, {{"convert_int_sat", kFloat, {kNan}, {INT_MIN}, kWrong}});
}

TEST(Verdicts, WaiveOverflowingSquaresAndSubnormalOperandsOnlyUnderRelaxedMath) {
  std::vector<Example> examples{{"length", kFloat, {0x3p100, 0x4p100}, {kInf}, kNotJudged},
                                {"length", kFloat, {0x3p-100, 0x4p-100}, {0}, kNotJudged},
                                {"distance", kFloat, {0x3p100, 1, 1, 0x4p100}, {kInf}, kNotJudged},
                                {"normalize", kFloat, {0x3p100, 0x4p100}, {0, 0}, kNotJudged},
                                {"hypot", kFloat, {0x3p100, 0x4p100}, {kInf}, kNotJudged},
                                {"minmag", kFloat, {0x1p-130, 0x1p-140}, {0x1p-130}, kNotJudged},
                                {"ilogb", kFloat, {0x1p-149}, {-191, INT_MIN, INT_MAX}, kNotJudged},
                                {"convert_int_rtp", kFloat, {0x1p-130}, {7}, kNotJudged},
                                {"length", kFloat, {0x3p61, 0x4p61}, {kInf}, kWrong},
                                {"length", kFloat, {1, 0x1p-100}, {0}, kWrong},
                                {"distance", kFloat, {0x1p100, 4, 0x1p100, 1}, {kInf}, kWrong},
                                {"normalize", kFloat, {0x3p61, 0x4p61}, {0, 0}, kWrong},
                                {"hypot", kFloat, {0x3p-63, 0x4p-63}, {0}, kWrong},
                                {"minmag", kFloat, {0x1p-125, 0x1p-126}, {0x1p-125}, kWrong},
                                {"vload_half", kFloat, {0x1p-20}, {0}, kWrong}};
  expect(Kind::kAccuracy, Mode::kRelaxed, capable_device(), examples);
  for (Example& example : examples) example.outcome = kWrong;
  expect(Kind::kAccuracy, Mode::kFlushing, capable_device(), examples);
}

TEST(Verdicts, HoldARelaxedHalfFunctionToNoMoreThanThePlainOne) {
  std::vector<Example> examples{{"half_sin", kFloat, {0x1p-12}, {0}, kRight},
                                {"half_cos", kFloat, {4}, {7}, kNotJudged},
                                {"half_log", kFloat, {1 + 0x1p-22}, {0}, kRight},
                                {"half_divide", kFloat, {FLT_MAX, FLT_MAX}, {0}, kNotJudged},
                                {"half_recip", kFloat, {0x1p127}, {1}, kNotJudged},
                                {"half_sin", kFloat, {0x1p-10}, {0}, kWrong},
                                {"half_log", kFloat, {4}, {1.39}, kWrong},
                                {"half_divide", kFloat, {3, 2}, {1.502}, kWrong},
                                {"half_exp2", kFloat, {100}, {0x1p100 + 8194 * 0x1p76}, kWrong},
                                {"half_sqrt", kFloat, {4}, {2.01}, kWrong}};
  expect(Kind::kAccuracy, Mode::kRelaxed, capable_device(), examples);
  for (Example& example : examples) example.outcome = kWrong;
  expect(Kind::kAccuracy, Mode::kStrict, capable_device(), examples);
  // Its own limit holds where that is the wider one.
  expect(Kind::kAccuracy, Mode::kRelaxed, capable_device(), {{"half_log", kFloat, {2}, {0.6933}, kRight}});

  const ocl::DeviceFacts device = capable_device();
  for (const char* group : {"half_tan", "half_exp10", "half_powr"}) {
    const Operation operation = function_named(group, kFloat).operations().front();
    EXPECT_FALSE(operation.make_oracle(operation, {device, Kind::kAccuracy, Mode::kRelaxed})->has_limit());
  }
}

TEST(Verdicts, LetAHalfExpressionBeEvaluatedInFloat) {
  // The sum lies just below a tie of half, and rounds to that tie in float.
  const std::vector<Real> near_tie{0x1.bfp+0, 0x1.59cp+0, 0x1.37cp-13};
  expect(Kind::kAccuracy, Mode::kStrict, capable_device(),
         {{"op_mul_add", Type::kHalf, near_tie, {0x1.2dcp+1}, kRight},
          {"op_mul_add", Type::kHalf, near_tie, {0x1.2ep+1}, kRight},
          {"op_mul_add", Type::kHalf, near_tie, {0x1.2e4p+1}, kWrong},
          {"op_mul_add_unfused", Type::kHalf, near_tie, {0x1.2dcp+1}, kRight},
          {"op_mul_add_unfused", Type::kHalf, near_tie, {0x1.2ep+1}, kAdvisory},
          {"op_mul_add_unfused", Type::kHalf, near_tie, {0x1.2d8p+1}, kWrong},
          {"fma", Type::kHalf, near_tie, {0x1.2ep+1}, kWrong}});
}

TEST(Verdicts, BlameAWrongResultOnOneKindOfCase) {
  const auto expect_only_in = [](Kind owner, std::vector<Example> examples) {
    expect(owner, Mode::kStrict, capable_device(), examples);
    for (Example& example : examples) example.outcome = kNotJudged;
    expect(owner == Kind::kSpecial ? Kind::kAccuracy : Kind::kSpecial, Mode::kStrict, capable_device(),
           examples);
  };
  expect_only_in(Kind::kSpecial, {{"tanpi", kFloat, {0.5}, {7}, kWrong},
                                  {"sinpi", kFloat, {1}, {0x1p-20}, kWrong},
                                  {"ceil", kFloat, {-0.5}, {0.0}, kWrong},
                                  {"op_add", kFloat, {1, -1}, {-0.0}, kWrong},
                                  {"log", kFloat, {-1}, {0}, kWrong},
                                  {"pow", kFloat, {1, 5}, {2}, kWrong}});
  // These only round to a zero or an infinity.
  expect_only_in(Kind::kAccuracy, {{"sinh", Type::kDouble, {1e300}, {7}, kWrong},
                                   {"pow", kFloat, {0.5, 1e30}, {7}, kWrong},
                                   {"op_mul", kFloat, {-0x1p-100, 0x1p-100}, {0.0}, kWrong}});
}

TEST(Verdicts, OfFastFunctionsIgnoreOnlySquaresThatMatter) {
  expect(Kind::kAccuracy, Mode::kStrict, capable_device(),
         {{"fast_length", kFloat, {1, 1e-30}, {1}, kRight},
          {"fast_length", kFloat, {1, 1e-30}, {7}, kWrong},
          {"fast_length", kFloat, {2e-19, 1e-19}, {7}, kNotJudged},
          {"fast_normalize", kFloat, {1, 1e-30}, {1, 1e-30}, kRight},
          {"fast_normalize", kFloat, {1, 1e-30}, {1, 0}, kRight},
          {"fast_normalize", kFloat, {1, 1e-30}, {1, 1e-20}, kWrong},
          {"fast_normalize", kFloat, {1, 1e-10}, {1, 0}, kWrong}});
}

TEST(Verdicts, ReachTheEdgesOfTheGeometricFunctions) {
  constexpr Type kHalf = Type::kHalf;
  expect(Kind::kAccuracy, Mode::kStrict, capable_device(),
         {{"dot", kHalf, {0.125, 0.125, 0.125, 0.125}, {0x1p-5}, kRight},
          {"dot", kHalf, {0.125, 0.125, 0.125, 0.125}, {0x1p-6}, kWrong},
          {"dot", kHalf, {0x1p-13, 0x1p-13, 0x1p-13, 0x1p-13}, {0}, kRight},
          {"dot", kHalf, {1000, 2, 3, 4}, {kInf}, kWrong},
          {"fast_normalize", kFloat, {1e-30, 1e-30}, {1e-30, 1e-30}, kRight},
          {"fast_normalize", kFloat, {1e-30, 1e-30}, {kNan, kNan}, kWrong}});
  expect(Kind::kAccuracy, Mode::kFlushing, capable_device(),
         {{"distance", kFloat, {0x1.8p-126, 5, 0x1p-126, 1}, {4}, kRight},
          {"distance", kFloat, {0x1.8p-126, 5, 0x1p-126, 1}, {5}, kWrong},
          {"distance", kFloat, {0x1.8p-126, 1, 0x1p-126, 1}, {0}, kRight}});
}

TEST(Verdicts, AdviseOnTheSpecialValuesOfADeviceWithoutInfinities) {
  expect(Kind::kSpecial, Mode::kStrict, weakest_device(),
         {{"exp", kFloat, {-kInf}, {0}, kRight},
          {"exp", kFloat, {-kInf}, {1}, kAdvisory},
          {"isnan", kFloat, {kNan}, {0}, kAdvisory}});
}

TEST(Verdicts, FollowCsRulesForIntegerOperators) {
  expect(Kind::kAccuracy, Mode::kStrict, capable_device(),
         {{"op_add", Type::kChar, {100, 100}, {200}, kRight},
          {"op_add", Type::kInt, {INT_MAX, 1}, {0}, kNotJudged},
          {"op_sub", Type::kUint, {0, 1}, {UINT_MAX}, kRight},
          {"op_mul", Type::kUshort, {65535, 65535}, {0}, kNotJudged},
          {"op_div", Type::kInt, {-7, 2}, {-3}, kRight},
          {"op_div", Type::kInt, {-7, 2}, {-4}, kWrong},
          {"op_rem", Type::kLong, {-7, 2}, {-1}, kRight},
          {"op_rem", Type::kInt, {INT_MIN, -1}, {5}, kNotJudged},
          {"op_shl", Type::kUchar, {1, 41}, {512}, kRight},
          {"op_shl", Type::kInt, {3, 31}, {INT_MIN}, kRight},
          {"op_shr", Type::kLong, {-8, 65}, {-4}, kRight},
          {"op_less", Type::kUlong, {0x1p63, 0x1p63L + 1}, {1}, kRight}});
}

TEST(Verdicts, OnlyMeasureARelaxedMultiplyAddOfAnEmbeddedDevice) {
  const Operation operation = function_named("op_mul_add", kFloat).operations().front();
  const auto has_limit = [&](const ocl::DeviceFacts& device, Mode mode) {
    return operation.make_oracle(operation, {device, Kind::kAccuracy, mode})->has_limit();
  };
  EXPECT_FALSE(has_limit(weakest_device(), Mode::kRelaxed));
  EXPECT_TRUE(has_limit(weakest_device(), Mode::kStrict));
  EXPECT_TRUE(has_limit(capable_device(), Mode::kRelaxed));
}

TEST(Flaws, TellWrongResultsWithoutASizeApart) {
  const auto flaw = [](const std::string& group, Kind kind, Real operand, Real result) {
    const ocl::DeviceFacts device = capable_device();
    const Operation operation = function_named(group, kFloat).operations().front();
    const Lanes operands = encoded(operation.operands, {operand});
    const Lanes results = encoded(operation.results, {result});
    const auto oracle = operation.make_oracle(operation, {device, kind, Mode::kStrict});
    return flaw_of(oracle->decide(operands, results, Effort::kPrecise), {kFloat}, operands,
                   operation.results[0].type, results);
  };
  EXPECT_EQ(flaw("sinpi", Kind::kSpecial, 1, -0.0), flaws::kZeroSign);
  EXPECT_EQ(flaw("sinpi", Kind::kSpecial, 1, kNan), flaws::kNan);
  EXPECT_EQ(flaw("sinpi", Kind::kSpecial, 1, 0.5), flaws::kDistance);
  EXPECT_EQ(flaw("sinpi", Kind::kSpecial, kInf, 0), flaws::kLostNan);
  EXPECT_EQ(flaw("exp", Kind::kAccuracy, 1, kInf), flaws::kInfinity);
  EXPECT_EQ(flaw("exp", Kind::kSpecial, kInf, 1), flaws::kLostInfinity);
  EXPECT_EQ(flaw("exp", Kind::kAccuracy, 100, 1), flaws::kLostInfinity);
  EXPECT_EQ(flaw("convert_int_sat", Kind::kSpecial, kNan, 1), flaws::kLostNan);
  EXPECT_EQ(flaw("convert_int_sat", Kind::kSpecial, kInf, 1), flaws::kBits);
}

TEST(Verdicts, LeaveUndefinedInputsAlone) {
  expect(Kind::kAccuracy, Mode::kStrict, capable_device(),
         {{"clamp", kFloat, {1, 3, 2}, {7}, kNotJudged},
          {"mix", kFloat, {1, 2, 3}, {7}, kNotJudged},
          {"smoothstep", kFloat, {2, 1, 1}, {7}, kNotJudged},
          {"half_sin", kFloat, {1e6}, {7}, kNotJudged},
          {"mul24", Type::kInt, {1 << 23, 2}, {7}, kNotJudged},
          {"convert_char", kFloat, {128}, {7}, kNotJudged},
          {"convert_char", kFloat, {127.5}, {7}, kWrong},
          {"convert_char", Type::kInt, {128}, {7}, kNotJudged}});
}

TEST(Verdicts, AllowFlushingOnlyWhereTheDeviceMayFlush) {
  std::vector<Example> examples{{"op_mul", kFloat, {0x1p-100, 0x1p-30}, {-0.0}, kWrong},
                                {"op_mul", kFloat, {0x1p-130, 0x1p100}, {0}, kWrong},
                                {"log", kFloat, {0x1p-130}, {-kInf}, kWrong},
                                {"convert_int_rtp", kFloat, {0x1p-130}, {0}, kWrong}};
  expect(Kind::kAccuracy, Mode::kStrict, capable_device(), examples);
  for (Example& example : examples) example.outcome = kRight;
  examples.push_back({"op_mul", kFloat, {0x1p-100, 0x1p-26}, {0}, kWrong});
  examples.push_back({"distance", kFloat, {0x1p-130, 5, 0x1p-130, 1}, {kNan}, kWrong});
  examples.push_back({"vstore_half", kFloat, {0x1p-20}, {0}, kWrong});
  expect(Kind::kAccuracy, Mode::kFlushing, capable_device(), examples);
  ocl::DeviceFacts flushing = capable_device();
  flushing.float_config &= ~cl_device_fp_config{CL_FP_DENORM};
  expect(Kind::kAccuracy, Mode::kStrict, flushing, examples);
}

TEST(Verdicts, FollowTheModeAndTheProfile) {
  expect(Kind::kAccuracy, Mode::kRelaxed, capable_device(),
         {{"normalize", kFloat, {0, 0x1p-140}, {kNan, kNan}, kNotJudged},
          {"normalize", kFloat, {0, 2}, {kNan, kNan}, kWrong}});
  expect(Kind::kAccuracy, Mode::kRelaxed, capable_device(),
         {{"sin", kFloat, {1}, {0.8412}, kRight},
          {"sin", kFloat, {1}, {0.8405}, kWrong},
          {"sin", kFloat, {4}, {7}, kNotJudged},
          {"erf", kFloat, {1}, {0.8428}, kWrong},
          {"cos", kFloat, {0}, {kNan}, kWrong},
          {"op_mul", kFloat, {3, 0}, {3}, kWrong},
          {"op_mul", kFloat, {3, 0}, {-0.0}, kRight},
          {"copysign", kFloat, {3, -0.0}, {3}, kRight},
          {"signbit", kFloat, {-0.0}, {0}, kRight},
          {"convert_int", kFloat, {0}, {1}, kWrong},
          {"log", kFloat, {0}, {7}, kNotJudged}});
  expect(Kind::kAccuracy, Mode::kRoundedDivide, capable_device(),
         {{"sqrt", kFloat, {4}, {2 - 0x1p-23}, kWrong}});
  expect(Kind::kAccuracy, Mode::kStrict, weakest_device(),
         {{"op_add", kFloat, {1, 0x3p-25}, {1}, kRight},
          {"op_add", kFloat, {1, 0x3p-25}, {1 + 0x1p-23}, kWrong},
          {"op_mul", kFloat, {FLT_MAX, 2}, {7}, kNotJudged},
          {"fabs", kFloat, {-0.0}, {-0.0}, kWrong},
          {"cbrt", kFloat, {8}, {2 + 0x1p-21}, kRight},
          {"convert_float", Type::kInt, {0x1000003}, {0x1000002}, kRight}});
}

TEST(Verdicts, KnowTheExactAnswers) {
  constexpr Real kTop = 0x1p64L - 1;
  expect(Kind::kAccuracy, Mode::kStrict, capable_device(),
         {{"convert_float_rtp", Type::kUlong, {kTop - 1}, {0x1p64}, kRight},
          {"convert_float_rtz", Type::kUlong, {kTop - 1}, {0x1p64 - 0x1p40}, kRight},
          {"convert_half", Type::kDouble, {1 + 0x1p-11 + 0x1p-40}, {1 + 0x1p-10}, kRight},
          {"convert_uchar", Type::kInt, {-1}, {255}, kRight},
          {"convert_long_sat_rte", kFloat, {0x1p63}, {0x1p63L - 1}, kRight},
          {"abs", Type::kChar, {-128}, {128}, kRight},
          {"mul_hi", Type::kUlong, {kTop, kTop}, {kTop - 1}, kRight},
          {"mul_hi", Type::kLong, {-1, 1}, {-1}, kRight},
          {"mad_sat", Type::kUlong, {kTop, kTop, 1}, {kTop}, kRight},
          {"rhadd", Type::kChar, {-128, -127}, {-127}, kRight},
          {"rotate", Type::kChar, {-127, -1}, {-64}, kRight},
          {"upsample", Type::kChar, {-1, 254}, {-2}, kRight},
          {"ctz", Type::kShort, {0}, {16}, kRight},
          {"bit_reverse", Type::kUchar, {3}, {192}, kRight},
          {"bitfield_extract_signed", Type::kUchar, {0xE0, 4, 4}, {-2}, kRight},
          {"bitfield_extract_unsigned", Type::kLong, {-1, 0, 64}, {kTop}, kRight},
          {"bitfield_insert", Type::kUchar, {0xFF, 2, 4, 3}, {0xAF}, kRight},
          {"dot_4x8packed_su_int", Type::kUint, {0x01FF, 0x02FF}, {-253}, kRight},
          {"dot_acc_sat", Type::kChar, {1, 1, 1, 1, 1, 1, 1, 1, INT_MAX - 1}, {INT_MAX}, kRight},
          {"remquo", kFloat, {-301.25, 1}, {-0.25, -45}, kRight},
          {"remquo", kFloat, {-301.25, 1}, {-0.25, -301}, kRight},
          {"remquo", kFloat, {-301.25, 1}, {-0.25, -5}, kWrong},
          {"fract", kFloat, {-0x1p-30}, {0x1.fffffep-1, -1}, kRight}});
}

}  // namespace
}  // namespace clproof::builtins
