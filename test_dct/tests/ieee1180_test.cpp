#include "ieee1180.hpp"

#include <gmock/gmock.h>

#include <limits>

namespace clproof::dct_checks {
namespace {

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

}  // namespace
}  // namespace clproof::dct_checks
