#include <gmock/gmock.h>

#include <cmath>
#include <limits>
#include <numeric>

#include "block_reference.hpp"
#include "dct/planner.hpp"
#include "fftw_reference.hpp"
#include "ieee1180.hpp"

namespace clproof::dct_checks {
namespace {

using fft::DctKind;
using fft::DctProblem;
using ::testing::HasSubstr;

TEST(Ieee1180, TheGeneratorStartsAsTheStandardSays) {
  std::vector<double> pixels = ieee1180::pixels({256, 255, 1});
  pixels.resize(5);
  EXPECT_THAT(pixels, ::testing::ElementsAre(7, -167, -98, 17, 229));
}

// What is broken when `error_at(block, pixel)` is added to a right result.
std::string broken_limits(const std::function<float(std::size_t, std::size_t)>& error_at) {
  const std::vector<double> reference(ieee1180::kBlocks * ieee1180::kPixels, 3);
  std::vector<float> actual(reference.size());
  for (std::size_t i = 0; i < actual.size(); ++i)
    actual[i] = 3 + error_at(i / ieee1180::kPixels, i % ieee1180::kPixels);
  Findings findings;
  ieee1180::judge(findings, actual, reference);
  std::string places;
  for (const Mismatch& mismatch : findings.mismatches) places += mismatch.measurement.where + ";";
  return places;
}

TEST(Ieee1180, EachLimitFailsByItself) {
  const auto balanced = [](std::size_t block) { return block % 2 == 0 ? 1.0F : -1.0F; };
  EXPECT_EQ(broken_limits([&](auto block, auto) { return block < 190 ? balanced(block) : 0.4F; }), "");
  EXPECT_EQ(broken_limits([](auto block, auto pixel) { return block == 5 && pixel == 9 ? 2.0F : 0; }),
            "block 5, pixel (1, 1);");
  EXPECT_EQ(
      broken_limits([&](auto block, auto pixel) { return block < 602 && pixel == 2 ? balanced(block) : 0; }),
      "mean square error of pixel (2, 0);");
  EXPECT_EQ(broken_limits([&](auto block, auto) { return block < 202 ? balanced(block) : 0; }),
            "overall mean square error;");
  EXPECT_EQ(broken_limits([](auto block, auto pixel) { return block < 151 && pixel == 8 ? -1.0F : 0; }),
            "mean error of pixel (0, 1);");
  EXPECT_EQ(broken_limits([](auto block, auto) { return block < 16 ? 1.0F : 0; }), "overall mean error;");
  EXPECT_THAT(broken_limits([](auto block, auto pixel) {
                return block + pixel == 0 ? std::numeric_limits<float>::quiet_NaN() : 0;
              }),
              HasSubstr("block 0, pixel (0, 0)"));
}

TEST(DctReferences, TheOrthonormalOnesAre) {
  constexpr std::size_t kLength = 5;
  std::vector<double> identity(kLength * kLength);
  for (std::size_t i = 0; i < kLength; ++i) identity[i * kLength + i] = 1;
  for (int kind = 0; kind < 8; ++kind) {
    const auto matrix = fftw_reference(
        {.lengths = {kLength}, .kinds = {static_cast<DctKind>(kind)}, .batch = kLength, .orthonormal = true},
        identity);
    for (std::size_t i = 0; i < identity.size(); ++i) {
      const double* row = &matrix[i / kLength * kLength];
      EXPECT_NEAR(std::inner_product(row, row + kLength, &matrix[i % kLength * kLength], 0.0), identity[i],
                  1e-15)
          << kind;
    }
  }
}

TEST(DctReferences, OneBlockIsFftwsOrthonormalTransform) {
  for (const auto& [width, height] : {std::pair<std::size_t, std::size_t>{8, 8}, {3, 7}}) {
    std::vector<double> block = ieee1180::pixels({5, 5, 1});
    block.resize(width * height);
    EXPECT_THAT(
        block_reference({width, height}, block),
        ::testing::Pointwise(
            ::testing::DoubleNear(1e-13),
            fftw_reference({.lengths = {width, height}, .kinds = {DctKind::kDct2}, .orthonormal = true},
                           block)));
  }
}

TEST(DctPlanning, BadProblemsAreRefusedWithTheirCause) {
  const auto expect_refusal = [](const auto& problem, const char* cause, const fft::Target& target = {}) {
    EXPECT_THAT([&] { fft::make_recipe(problem, target); },
                ::testing::ThrowsMessage<fft::Error>(HasSubstr(cause)));
  };
  const std::vector<DctKind> second{DctKind::kDct2};
  expect_refusal(fft::BlockDctProblem{0, 8}, "zero");
  expect_refusal(fft::BlockDctProblem{.width = 16, .height = 8, .input = {.pitch = 8}}, "pitch of 8");
  expect_refusal(fft::BlockDctProblem{1 << 20, 1 << 20}, "allocates at most");
  expect_refusal(fft::BlockDctProblem{8, 8, 1, fft::Precision::kDouble}, "double precision",
                 {.has_double = false});
  expect_refusal(DctProblem{{}, second}, "1 to 3 lengths");
  expect_refusal(DctProblem{{8}, {}}, "0 kinds");
  expect_refusal(DctProblem{{8}, {static_cast<DctKind>(8)}}, "kind");
  expect_refusal(DctProblem{{8, 1}, {DctKind::kDct1}}, "at least 2 points");
  expect_refusal(DctProblem{.lengths = {8}, .kinds = second, .input = {}}, "kReal");
  expect_refusal(DctProblem{.lengths = {8, 8}, .kinds = second, .input = {fft::Format::kReal, {1, 7}}},
                 "overlap");
  expect_refusal(DctProblem{{1 << 22}, second}, "no-scratch", {.no_scratch = true});
}

}  // namespace
}  // namespace clproof::dct_checks
