// Passes that turn tiles in local memory, so that reads and writes both go along rows.

#include <fmt/format.h>

#include <algorithm>
#include <bit>

#include "clproof/ocl/checked.hpp"
#include "kernels/transpose/group_work.hpp"
#include "kernels/transpose/passes.hpp"

namespace clproof::fft::transposes {
namespace {

constexpr std::size_t kLongestTile = 64;
constexpr std::size_t kPatchTiles = 8;

constexpr std::size_t kWideTile = 128;
constexpr std::size_t kWideTileGroup = 1024;
constexpr std::size_t kLeastWideTilesAcross = 8;
constexpr std::size_t kLeastWideTilesPerUnit = 16;

// A tile's odd pitch spreads its columns over the banks of local memory.
std::size_t pitch_for(std::size_t columns) {
  return columns | 1;
}

// The side of a square tile of which `held` fit local memory.
std::size_t tile_side(const Space& space, std::size_t held) {
  const std::size_t bytes = space.element_bytes();
  std::size_t side = kLongestTile;
  while (side * side * bytes > space.figures().tile_bytes ||
         held * side * pitch_for(side) * bytes > space.target.local_bytes) {
    side /= 2;
  }
  return side;
}

// Squares of words that are no whole number of tiles mostly have rows that start within a cache line. Longer
// segments waste less of those, even though two such tiles fill a compute unit.
bool suits_wide_tiles(const Space& space, std::size_t side) {
  const Target& target = space.target;
  const std::size_t bytes = space.element_bytes();
  const std::size_t tile_bytes = kWideTile * pitch_for(kWideTile) * bytes;
  const bool fits = target.schedule == Schedule::kGpu && target.max_group_size >= kWideTileGroup &&
                    2 * tile_bytes <= target.local_bytes;
  return fits && bytes == 4 && side % kLongestTile != 0 && side >= kLeastWideTilesAcross * kWideTile &&
         space.data_bytes() / tile_bytes >= kLeastWideTilesPerUnit * target.compute_units;
}

// A rectangle of a matrix of `rows` x `columns`, which may reach beyond the edges.
struct Tile {
  std::size_t rows;
  std::size_t columns;
  std::size_t height;
  std::size_t width;
  Index top;
  Index left;
  Condition is_wanted;

  bool is_wide() const { return height == kWideTile && width == kWideTile; }

  // With no other group on the compute unit, the whole tile has to be under way at once.
  std::size_t reads_in_flight() const {
    return is_wide() ? kWideTile * kWideTile / kWideTileGroup : kReadsInFlight;
  }
};

using PointAt = std::function<Point(const Index& row, const Index& column)>;

Array load_tile(Kernel& kernel, const Tile& tile, Element element, const Load& load,
                const PointAt& point_at) {
  const std::size_t pitch = pitch_for(tile.width);
  Array held = kernel.local_array(tile.height * pitch, element);
  kernel.when(tile.is_wanted, [&] {
    copy_together(
        kernel,
        {tile.width, tile.height,
         [&](const Cell& at) { return tile.top + at.y < tile.rows && tile.left + at.x < tile.columns; },
         [&](const Cell& at) { return load(kernel, point_at(tile.top + at.y, tile.left + at.x)); },
         [&](const Cell& at, const Complex& value) { held.write(at.y * pitch + at.x, value); }},
        tile.reads_in_flight());
  });
  return held;
}

// `point_at` takes the coordinates of the result.
void store_turned(Kernel& kernel, const Tile& tile, const Array& held, const Store& store,
                  const PointAt& point_at) {
  const std::size_t pitch = pitch_for(tile.width);
  // Work-items are rotated along a wide row until their warps start where cache lines do.
  const auto x_of = [&](const Cell& at) {
    if (!tile.is_wide()) return at.x;
    return (at.x + kWideTile - point_at(tile.left + at.y, tile.top).index % kWideTile) % kWideTile;
  };
  kernel.when(tile.is_wanted, [&] {
    copy_together(
        kernel,
        {tile.height, tile.width,
         [&](const Cell& at) { return tile.top + x_of(at) < tile.rows && tile.left + at.y < tile.columns; },
         [&](const Cell& at) { return held.read(x_of(at) * pitch + at.y); },
         [&](const Cell& at, const Complex& value) {
           store(kernel, point_at(tile.left + at.y, tile.top + x_of(at)), value);
         }},
        tile.reads_in_flight());
  });
}

// One tile of each pair that mirror each other in a square of `tiles` x `tiles`. Each tile of the diagonal is
// paired with those to its right, cyclically, up to half way round. With an even count, the pairs at exactly
// half way would come up twice, so they are numbered apart, at the end.
Cell tile_pair(Kernel& kernel, const Index& pair, std::size_t tiles) {
  const std::size_t partners = (tiles + 1) / 2;
  const Condition is_regular = pair < tiles * partners;

  // Neighbouring tiles share cache lines, so consecutive pairs go down the columns of a patch of rows.
  const std::size_t patch = std::min(kPatchTiles, partners);
  const Index top = pair / (patch * partners) * patch;
  const Index within = pair % (patch * partners);
  const Condition is_whole = top + patch <= tiles;
  const Index down = select(is_whole, within % patch, within / partners, kernel);
  const Index along = select(is_whole, within / patch + partners - within % patch, within, kernel) % partners;

  const Index row = select(is_regular, top + down, pair, kernel) % tiles;
  return {(row + select(is_regular, along, tiles / 2, kernel)) % tiles, row};
}

Step square_step(const Space& space, std::size_t side, const Storage& ends) {
  const Matrices& matrices = space.matrices;
  const std::size_t size = suits_wide_tiles(space, side) ? kWideTile : std::min(tile_side(space, 2), side);
  const std::size_t tiles = ceil_div(side, size);
  const std::size_t pairs = tiles * (tiles + 1) / 2;
  const std::size_t blocks_across = matrices.columns / side;
  const std::size_t blocks = matrices.rows / side * blocks_across;
  Kernel kernel(space.target.profile, "transpose_squares", matrices.scalar, pairs * blocks * matrices.batch,
                group_size_for(space.target, size * size * space.element_bytes()));
  kernel.set_hints({space.target.profile.fetch_bytes});

  const Cell mine = tile_pair(kernel, kernel.group_id() % pairs, tiles);
  const Index& row = mine.y;
  const Index& column = mine.x;
  const Index block = kernel.group_id() / pairs % blocks;
  const Index matrix = kernel.group_id() / pairs / blocks;
  const Index top = block / blocks_across * side;
  const Index corner = top * matrices.columns + block % blocks_across * side;
  const PointAt point_at = [&](const Index& y, const Index& x) {
    return Point{matrix, corner + y * matrices.columns + x};
  };
  const Tile first{side, side, size, size, row * size, column * size, {}};
  const Tile second{side, side, size, size, column * size, row * size, !equal(row, column)};
  const Array first_held = load_tile(kernel, first, matrices.element, ends.load, point_at);
  const Array second_held = load_tile(kernel, second, matrices.element, ends.load, point_at);
  kernel.barrier(Fence::kLocalAndGlobal);
  store_turned(kernel, first, first_held, ends.store, point_at);
  store_turned(kernel, second, second_held, ends.store, point_at);
  return kernel.finish(
      fmt::format("transposes squares of {0} x {0} by swapping tiles of {1} x {1}", side, size));
}

Step across_step(const Space& space, const Storage& ends) {
  const Matrices& matrices = space.matrices;
  const std::size_t side = tile_side(space, 1);
  // A thin matrix gets long tiles. Half the area leaves room for the padding.
  const auto extent = [side](std::size_t own, std::size_t other) {
    return std::min(own, std::max(side, std::bit_floor(side * side / 2 / other)));
  };
  const std::size_t height = extent(matrices.rows, matrices.columns);
  const std::size_t width = extent(matrices.columns, matrices.rows);
  const std::size_t across = ceil_div(matrices.columns, width);
  const std::size_t tiles = ceil_div(matrices.rows, height) * across;
  Kernel kernel(space.target.profile, "transpose_tiles", matrices.scalar, tiles * matrices.batch,
                group_size_for(space.target, height * width * space.element_bytes()));
  kernel.set_hints({space.target.profile.fetch_bytes});
  const Index matrix = kernel.group_id() / tiles;
  const Index number = kernel.group_id() % tiles;
  const Tile tile{
      matrices.rows, matrices.columns, height, width, number / across * height, number % across * width, {}};
  const auto with_pitch = [&matrix](std::size_t pitch) {
    return [&matrix, pitch](const Index& y, const Index& x) { return Point{matrix, y * pitch + x}; };
  };
  const Array held = load_tile(kernel, tile, matrices.element, ends.load, with_pitch(matrices.columns));
  kernel.barrier();
  store_turned(kernel, tile, held, ends.store, with_pitch(matrices.rows));
  return kernel.finish(
      fmt::format("transposes {} x {} in tiles of {} x {}", matrices.rows, matrices.columns, height, width));
}

Step copy_step(const Space& space, const char* name, const char* description, const Storage& ends) {
  const std::size_t size = space.matrix_size();
  const std::size_t count = size * space.matrices.batch;
  const std::size_t share = std::min(count, space.figures().tile_bytes / space.element_bytes());
  Kernel kernel(space.target.profile, name, space.matrices.scalar, ceil_div(count, share),
                group_size_for(space.target, share * space.element_bytes()));
  const Index start = kernel.group_id() * share;
  const auto point_at = [&](const Cell& at) { return Point{(start + at.x) / size, (start + at.x) % size}; };
  copy_together(kernel,
                {share, 1, [&](const Cell& at) { return start + at.x < count; },
                 [&](const Cell& at) { return ends.load(kernel, point_at(at)); },
                 [&](const Cell& at, const Complex& value) { ends.store(kernel, point_at(at), value); }});
  return kernel.finish(description);
}

}  // namespace

TransposePass transpose_squares(const Space& space, std::size_t side) {
  return {.cost = space.cost_of_neighbouring(side * space.element_bytes()),
          .add = [=](Recipe& recipe, const Storage& ends) { recipe.add(square_step(space, side, ends)); }};
}

TransposePass transpose_across(const Space& space) {
  return {.add = [=](Recipe& recipe, const Storage& ends) { recipe.add(across_step(space, ends)); }};
}

TransposePass copy_through(const Space& space, const char* name, const char* description) {
  return {.add = [=](Recipe& recipe, const Storage& ends) {
    recipe.add(copy_step(space, name, description, ends));
  }};
}

}  // namespace clproof::fft::transposes
