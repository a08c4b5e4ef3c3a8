#include <gmock/gmock.h>

#include <cmath>
#include <complex>
#include <numbers>

#include "cases/random.hpp"
#include "codegen/butterfly.hpp"
#include "kernels/read_ahead.hpp"
#include "kernels/tile_order.hpp"

// Constants fold, so the generator can be run on numbers instead of variables.
namespace clproof::fft {
namespace {

using ::testing::HasSubstr;
using ::testing::Not;

using Reference = std::complex<double>;

std::vector<Reference> draw_values(std::size_t count) {
  Random random(count, "values");
  std::vector<Reference> values(count);
  for (Reference& value : values)
    value = {1000 * random.signed_unit<double>(), 1000 * random.signed_unit<double>()};
  return values;
}

Reference by_definition(const std::vector<Reference>& values, std::size_t k, Direction direction) {
  const double turn =
      (direction == Direction::kForward ? -2 : 2) * std::numbers::pi / static_cast<double>(values.size());
  Reference sum;
  for (std::size_t n = 0; n < values.size(); ++n)
    sum += values[n] * std::polar(1.0, turn * static_cast<double>(n * k % values.size()));
  return sum;
}

TEST(Butterfly, EveryRadixIsTheTransform) {
  const Kernel kernel({}, "numbers", Scalar::kDouble, 1, 1);
  for (std::size_t radix = 1; radix <= 48; ++radix) {
    const std::vector<Reference> values = draw_values(radix);
    std::vector<Complex> constants(radix);
    for (std::size_t n = 0; n < radix; ++n) constants[n] = {values[n].real(), values[n].imag()};
    for (const Direction direction : {Direction::kForward, Direction::kBackward}) {
      const std::vector<Complex> result = butterfly(constants, direction);
      for (std::size_t k = 0; k < radix; ++k) {
        const Reference got(std::stod(result[k].re.text(kernel)), std::stod(result[k].im.text(kernel)));
        ASSERT_LT(std::abs(got - by_definition(values, k, direction)), 1e-11) << radix << ", " << k;
      }
    }
  }
}

TEST(Index, BoundsRemoveDivisionsAndChooseTheWidth) {
  Kernel kernel({}, "indices", Scalar::kFloat, 1 << 30, 8);
  const Index& group = kernel.group_id();
  EXPECT_EQ((kernel.global_id() / 8).text(), group.text());
  EXPECT_EQ((kernel.global_id() / 512).text(), (group / 64).text());
  EXPECT_EQ((kernel.global_id() % 512).text(), (group % 64 * 8 + kernel.local_id()).text());
  EXPECT_TRUE((kernel.local_id() < 8).always());
  EXPECT_THAT((group * 4).text(), Not(HasSubstr("ulong")));
  EXPECT_THAT((group * 5).text(), HasSubstr("ulong"));
}

TEST(Kernel, AFailedAttemptLeavesNoTrace) {
  Kernel kernel({}, "lanes", Scalar::kFloat, 4, 1);
  const Index lanes = kernel.group_id() * 4 + Index::lane(kernel, 4);
  EXPECT_TRUE(kernel.attempt([&] { kernel.buffer(Role::kInput, Element::kReal).read(lanes); }));
  EXPECT_FALSE(kernel.attempt([&] { kernel.buffer(Role::kOutput, Element::kReal).read(lanes % 3); }));
  const Step step = kernel.finish("");
  EXPECT_THAT(step.parameters + step.declarations + step.body,
              AllOf(HasSubstr("vload4"), Not(HasSubstr("output"))));
  EXPECT_EQ(step.arguments.size(), 1);
}

TEST(Kernel, AChoiceBetweenVectorsIsAVector) {
  Kernel kernel({}, "lanes", Scalar::kFloat, 4, 1);
  const Real vector =
      kernel.buffer(Role::kInput, Element::kReal).read(kernel.group_id() * 4 + Index::lane(kernel, 4)).re;
  EXPECT_EQ(choose(kernel, kernel.group_id() < 2, vector, 1).lanes(), 4);
  EXPECT_THAT(kernel.finish("").body, ::testing::ContainsRegex(R"(const float4 .* \? .* : \(float4\)\(0x1)"));
}

// A tile that waited for a later group could hang the device, and one that waited for too little would read
// stale data.
void check_order(std::size_t units, const Tiling& first, const Tiling& second, std::size_t slack) {
  Kernel kernel({}, "numbers", Scalar::kFloat, 1, 1);
  const TileOrder order(units, first, second, slack);
  std::size_t firsts = 0;
  std::size_t seconds = 0;
  for (std::size_t group = 0; group < order.groups(); ++group) {
    const TileOrder::Task task = order.task(kernel, group);
    if (task.is_second.never()) {
      ASSERT_EQ(task.first_tile.most(), firsts++);
      continue;
    }
    const std::size_t start = seconds * second.tile_lines;
    const std::size_t end = std::min(start + second.tile_lines, units * second.unit_lines);
    ASSERT_EQ(task.second_tile.most(), seconds++);
    ASSERT_LT(start, end);
    const TileOrder::Tiles needed = order.needed_by(kernel, task.second_tile);
    const std::size_t tiles_end = needed.last.most() + 1;
    ASSERT_LE(needed.first.most() * first.tile_lines, start / second.unit_lines * first.unit_lines);
    ASSERT_GE(tiles_end * first.tile_lines, ((end - 1) / second.unit_lines + 1) * first.unit_lines);
    ASSERT_LE(tiles_end, firsts);
    ASSERT_LT(needed.last.most() * first.tile_lines, units * first.unit_lines);
  }
  EXPECT_GE(seconds * second.tile_lines, units * second.unit_lines);
}

TEST(StreamPieces, FollowTheStrandsOfEachUnit) {
  const StreamPieces pieces({.first_byte = 8, .bytes = 9600, .units = 2, .strands = 3}, 32, 2);
  EXPECT_EQ(pieces.bytes(), 200);
  EXPECT_EQ(pieces.first_byte(1, 2).most(), 8 + 2 * 1600 + 200);
  EXPECT_EQ(pieces.first_byte(9, 1).most(), 8 + 4800 + 1600 + 200);
}

TEST(StreamPieces, StayWithinTheStream) {
  Random random(1, "pieces");
  for (int i = 0; i < 2000 && !HasFailure(); ++i) {
    const Stream stream{
        .bytes = random.between(1, 1 << 20), .units = random.between(1, 9), .strands = random.between(1, 9)};
    const StreamPieces pieces(stream, stream.units * random.between(1, 40),
                              std::size_t{1} << random.below(6));
    for (std::size_t tile = 0; tile < pieces.tiles(); ++tile)
      EXPECT_LE(pieces.first_byte(tile, stream.strands - 1).most() + pieces.bytes(), stream.bytes) << i;
  }
}

TEST(TileOrder, EveryTileComesOnceAndAfterAllThatItNeeds) {
  Random random(1, "tiles");
  const auto draw_tiling = [&] {
    return Tiling{random.between(1, 2U << random.below(8)), std::size_t{1} << random.below(7)};
  };
  for (int i = 0; i < 400 && !HasFailure(); ++i) {
    SCOPED_TRACE(i);
    const std::size_t units = random.between(1, 40);
    const Tiling first = draw_tiling();
    const Tiling second = draw_tiling();
    check_order(units, first, second, random.below(2) * 7);
  }
}

}  // namespace
}  // namespace clproof::fft
