#include <gmock/gmock.h>

#include <set>

#include "transform_checks/array_model.hpp"
#include "transform_checks/drawn_array.hpp"
#include "transform_checks/encoded.hpp"
#include "transform_checks/given_problem.hpp"
#include "transform_checks/reference.hpp"

namespace clproof {
namespace {

using ::testing::DoubleNear;
using ::testing::Pointwise;

fft::ArrayProblem array_from(const std::string& text) {
  return std::get<fft::ArrayProblem>(parse_given_problem(text).problem);
}

// The suites derive their layouts without the library, so this compares two readings of the manual.
TEST(DrawnArrays, ParseBackAndHaveTheDefaultsThatTheLibraryGives) {
  Random random(1, "arrays");
  for (int draw = 0; draw < 2000; ++draw) {
    const fft::ArrayProblem problem = draw_array(static_cast<ArrayFamily>(draw % 2), 1 << 20, random);
    const std::string text = problem_text(problem);
    ASSERT_TRUE(array_from(text) == problem) << text;
    ASSERT_TRUE(fft::parse_any_problem(fft::to_text(problem)) == fft::AnyProblem(problem)) << text;
    const fft::ArrayProblem full = fft::resolved(problem);
    ASSERT_TRUE(fft::resolved(full) == full) << text;
    const DataLayout layout = layout_of(problem);
    ASSERT_TRUE(layout == layout_of(full)) << text;
    ASSERT_EQ(layout.buffer_bytes(layout.output), fft::buffer_bytes(problem, fft::Side::kOutput)) << text;
    if (draw % 50 == 0 && layout.output.size() < 5000) {
      ASSERT_EQ(ArrayModel(problem).spectrum_scalars() * fft::scalar_bytes(problem.precision),
                fft::spectrum_bytes(problem))
          << text;
    }
  }
}

TEST(DrawnArrays, ThePairwiseOnesCoverEveryPossiblePair) {
  using namespace array_features;
  std::size_t pairs = 0;
  std::set<std::array<std::size_t, 4>> covered;
  Random random(0, "arrays");
  const std::vector<Choice> choices = kTable.pairwise(random);
  for (std::size_t a = 0; a < kFeatureCount; ++a) {
    for (std::size_t b = 0; b < a; ++b) {
      pairs += kTable.value_counts[a] * kTable.value_counts[b];
      for (const Choice& choice : choices) covered.insert({a, choice[a], b, choice[b]});
    }
  }
  // Double with two encodings on each side; an adjustable direction with integers or three kinds of callback.
  EXPECT_EQ(covered.size(), pairs - 8);
}

TEST(Encoded, AResultMayBeAnyNumberThatRoundsToIt) {
  using enum fft::Encoding;
  EXPECT_EQ(decoded(kHalf, 0xc100), -2.5);
  EXPECT_EQ(decoded(kHalf, 1), 0x1p-24);
  EXPECT_EQ(decoded(kBfloat16, 0x3f81), 1 + 0x1p-7);
  EXPECT_EQ(decoded(kInt16, 0xffff), -1);
  for (const fft::Encoding encoding : {kHalf, kBfloat16, kInt16}) {
    for (std::uint16_t bits = 0; bits < 0x7c00; ++bits)
      ASSERT_EQ(encoded(encoding, decoded(encoding, bits)), bits);
  }
  EXPECT_EQ(unrounded(kHalf, 0x3c00, 1.0001), 1.0001);
  EXPECT_EQ(unrounded(kHalf, 0x3c00, 2), 1 + 0x1p-11);
  EXPECT_EQ(unrounded(kHalf, 0xbc00, 1), -1 + 0x1p-12);
  EXPECT_EQ(unrounded(kHalf, 0x7c00, 1), 65520);
  EXPECT_TRUE(std::isnan(unrounded(kBfloat16, 0x7fc0, 1)));
}

TEST(ArrayModel, GivesKnownWindowsAndProducts) {
  const auto result = [](const char* text, const std::vector<double>& input,
                         const std::vector<double>& spectrum) {
    return ArrayModel(array_from(text)).result<double>(input, spectrum);
  };
  const std::vector<double> delay{1, 0, 0, -1, -1, 0};
  EXPECT_THAT(result("convolve,shape=4,in_extents=2", {3, 5}, delay),
              Pointwise(DoubleNear(1e-14), {0, 3, 5, 0}));
  EXPECT_THAT(result("correlate,shape=4,in_extents=2", {3, 5}, delay),
              Pointwise(DoubleNear(1e-14), {5, 0, 0, 3}));
  EXPECT_THAT(result("convolve,shape=4,in_extents=3,in_shifted", {3, 5, 7}, delay),
              Pointwise(DoubleNear(1e-14), {3, 5, 7, 0}));
}

TEST(ArrayLayout, NamesElementsByTheirIndices) {
  const Side side = layout_of(array_from("shape=2x3x4,axes=1,in_strides=12x-4x1,in_offset=8")).input;
  EXPECT_EQ(side.locate(2 + 3 * 1 + 12), "element [1, 2, 1]");
  EXPECT_EQ(side.address_of(2 + 3 * 1 + 12), 13U);
  EXPECT_EQ(side.extent(), 24U);
}

// Each is small enough to work out from the definition.
TEST(ArrayReference, GivesKnownTransforms) {
  struct Row {
    const char* text;
    std::vector<double> input;
    std::vector<double> output;
  };
  const double root = std::sqrt(2.0);
  for (const Row& row : std::initializer_list<Row>{
           {"r2c,shape=4", {0, 1, 0, 0}, {1, 0, 0, -1, -1, 0}},
           {"r2c,shape=4,backward,norm=backward", {0, 4, 0, 0}, {1, 0, 0, 1, -1, 0}},
           {"c2r,shape=4,norm=forward", {1, 7, 0, 1, 0, 9}, {1, -1, 1, 3}},
           {"c2r,shape=4,forward,norm=ortho,scale=2", {1, 7, 0, 1, 0, 9}, {1, 3, 1, -1}},
           {"c2c,shape=2x2", {1, 0, 2, 0, 3, 0, 5, 0}, {11, 0, -3, 0, -5, 0, 1, 0}},
           {"dct3,shape=2,backward,norm=backward", {3, 1}, {2, root / 2}},
           {"dct2,shape=2,orthogonalize=yes", {3, 1}, {8 / root, 2 * root}},
           {"dct1xdst1,shape=2x1", {3, 1}, {8, 4}}}) {
    EXPECT_THAT(array_reference(array_from(row.text), row.input), Pointwise(DoubleNear(1e-14), row.output))
        << row.text;
  }
}

}  // namespace
}  // namespace clproof
