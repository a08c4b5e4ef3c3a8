#include "transform_checks/data_layout.hpp"

#include <gtest/gtest.h>

namespace clproof {
namespace {

DataLayout layout_from(const char* text) {
  return std::visit([](const auto& problem) { return layout_of(problem); }, fft::parse_any_problem(text));
}

// The strides follow from the manuals.
TEST(DataLayout, DefaultsFollowTheDocumentedRules) {
  struct Row {
    const char* text;
    Axes input;
    Axes output;
    std::size_t output_offset = 0;
  };
  for (const Row& row : std::initializer_list<Row>{
           {"c2c,8x3x2,batch=2", {1, 8, 24, 48}, {1, 8, 24, 48}},
           {"c2c,8x3,batch=2,in_strides=2x20,in_offset=3", {2, 20, 0, 60}, {2, 20, 0, 60}, 3},
           {"c2c,8x3,batch=2,in_strides=2x20,out_of_place", {2, 20, 0, 60}, {1, 8, 0, 24}},
           {"c2c,8x3,batch=2,in_strides=3x1,out_offset=1", {3, 1, 0, 24}, {1, 8, 0, 24}, 1},
           {"r2c,8x3,batch=2", {1, 10, 0, 30}, {1, 5, 0, 15}},
           {"r2c,7x3,batch=2", {1, 8, 0, 24}, {1, 4, 0, 12}},
           {"r2c,8x3,batch=2,out_of_place", {1, 8, 0, 24}, {1, 5, 0, 15}},
           {"r2c,8x3,batch=2,in_strides=1x12,in_distance=40,in_offset=6", {1, 12, 0, 40}, {1, 6, 0, 20}, 3},
           {"c2r,8x3,batch=2,in_strides=1x7,in_offset=2", {1, 7, 0, 21}, {1, 14, 0, 42}, 4},
           {"c2r,8x3,batch=2,transposed", {1, 5, 0, 15}, {3, 1, 0, 24}},
           {"dct2,8x3,batch=2,in_strides=2x17,in_offset=5", {2, 17, 0, 51}, {2, 17, 0, 51}, 5},
           {"block_dct,8x3,batch=2,out_of_place,out_pitch=11", {1, 8, 0, 24}, {1, 11, 0, 33}},
           {"transpose,3x8,batch=2,in_pitch=8,in_distance=30", {1, 8, 0, 30}, {1, 3, 0, 30}},
           {"transpose,3x3,batch=2,in_pitch=5", {1, 5, 0, 15}, {1, 5, 0, 15}},
           {"permute,2x3x4,order=2x0x1", {1, 2, 6, 24}, {1, 4, 8, 24}}}) {
    const DataLayout layout = layout_from(row.text);
    EXPECT_EQ(layout.input.strides, row.input) << row.text;
    EXPECT_EQ(layout.output.strides, row.output) << row.text;
    EXPECT_EQ(layout.output.offset, row.output_offset) << row.text;
  }
}

TEST(DataLayout, ATransposedResultHasYAsItsFastestAxis) {
  const Side side = layout_from("r2c,8x3,batch=2,out_of_place,transposed,out_offset=4").output;
  EXPECT_EQ(side.counts, (Axes{5, 3, 1, 2}));
  EXPECT_EQ(side.strides, (Axes{3, 1, 0, 15}));
  EXPECT_EQ(side.extent(), 34U);
  EXPECT_EQ(side.locate(22), "batch 1, element (2, 1)");
}

TEST(DataLayout, InPlaceABufferHoldsBothSides) {
  const DataLayout layout = layout_from("r2c,f64,8x3");
  EXPECT_EQ(layout.buffer_bytes(layout.input), 5U * 3 * 16);
  EXPECT_EQ(layout.dense_bytes(layout.input), 8U * 3 * 8);
}

TEST(DataLayout, OriginsAreTheInputsIndicesInTheOutputsOrder) {
  std::vector<std::size_t> origins;
  origins_of(fft::TransposeProblem{.rows = 2, .columns = 3}).for_each([&](std::size_t, std::size_t from) {
    origins.push_back(from);
  });
  EXPECT_EQ(origins, (std::vector<std::size_t>{0, 3, 1, 4, 2, 5}));
}

}  // namespace
}  // namespace clproof
