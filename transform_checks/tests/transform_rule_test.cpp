#include "transform_checks/transform_rule.hpp"

#include <gtest/gtest.h>

#include <cmath>

namespace clproof {
namespace {

constexpr std::size_t kPoints = 65536;
constexpr double kUnit = 0x1p-24 * 4;  // s for 65536 float points

// Judges all ones against a reference that is off by `everywhere`, and by `once` at index 7, in units of s.
Findings judge(double everywhere, double once, TransformRule rule = {{kPoints}}) {
  rule.is_complex = false;
  const std::vector<float> actual(kPoints, 1);
  std::vector<double> reference(kPoints, 1 + everywhere * kUnit);
  reference[7] = 1 + once * kUnit;
  Findings findings;
  judge_transform<float, double>(findings, rule, actual, reference,
                                 [](std::size_t index) { return "bin " + std::to_string(index); });
  return findings;
}

Findings judge_pairs(const std::vector<double>& actual, const std::vector<long double>& reference) {
  Findings findings;
  judge_transform<double, long double>(findings, {{2}}, actual, reference, [](std::size_t) { return ""; });
  return findings;
}

TEST(TransformRule, LimitsTheL2ErrorTo3s) {
  EXPECT_FALSE(judge(2.99, 2.99).failed());
  EXPECT_EQ(judge(3.01, 3.01).wrong, kPoints);
}

TEST(TransformRule, LimitsASingleErrorTo16s) {
  EXPECT_FALSE(judge(0, 15.9).failed());
  const Findings findings = judge(0, 16.1);
  ASSERT_EQ(findings.wrong, 1);
  EXPECT_EQ(findings.mismatches[0].measurement.where, "largest error, at bin 7");
  EXPECT_EQ(findings.mismatches[0].actual, "1 (0x1p+0)");
}

TEST(TransformRule, AllowsMoreOnlyWhereTheRuleSaysSo) {
  const auto limit_is = [](double limit, const TransformRule& rule) {
    return !judge(limit * 0.99, 0, rule).failed() && judge(limit * 1.01, 0, rule).failed();
  };
  EXPECT_TRUE(limit_is(3, {{256, 256}}));
  EXPECT_TRUE(limit_is(3, {{65520}}));
  EXPECT_TRUE(limit_is(6, {{65537}}));
  EXPECT_TRUE(limit_is(3 * std::sqrt(2), {.lengths = {kPoints}, .round_trip = true}));
  EXPECT_TRUE(limit_is(6, {.lengths = {kPoints}, .rounds_toward_zero = true}));
}

TEST(TransformRule, ScalesByThePeakWhereTheReferenceIsPeaked) {
  std::vector<long double> reference(8192);
  std::vector<double> actual(8192);
  reference[0] = actual[0] = 1;
  actual[100] = 0x1p-52;
  EXPECT_FALSE(judge_pairs(actual, reference).failed());
  actual[100] = 0x1p-51;
  EXPECT_TRUE(judge_pairs(actual, reference).failed());
}

TEST(TransformRule, NanAndInfinityFail) {
  EXPECT_EQ(judge_pairs({1, std::nan(""), 1, 1}, {1, 1, 1, 1}).failure_size(), kUnbounded);
  EXPECT_EQ(judge_pairs({1, 1, HUGE_VAL, 1}, {1, 1, 1, 1}).failure_size(), kUnbounded);
}

TEST(TransformRule, OnlyZerosMatchAReferenceOfZeros) {
  EXPECT_FALSE(judge_pairs({0, 0}, {0, 0}).failed());
  EXPECT_TRUE(judge_pairs({0, 1e-300}, {0, 0}).failed());
}

}  // namespace
}  // namespace clproof
