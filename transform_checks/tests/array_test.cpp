#include <gmock/gmock.h>

#include "transform_checks/drawn_array.hpp"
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
    const std::string text = fft::to_text(problem);
    ASSERT_TRUE(array_from(text) == problem) << text;
    const fft::ArrayProblem full = fft::resolved(problem);
    ASSERT_TRUE(fft::resolved(full) == full) << text;
    const DataLayout layout = layout_of(problem);
    ASSERT_TRUE(layout == layout_of(full)) << text;
    ASSERT_EQ(layout.buffer_bytes(layout.output), fft::buffer_bytes(problem, fft::Side::kOutput)) << text;
  }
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
