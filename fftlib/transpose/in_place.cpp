#include "transpose/in_place.hpp"

#include <algorithm>
#include <numeric>

#include "transpose/general_route.hpp"

namespace clproof::fft {
namespace {

using namespace transposes;

constexpr std::size_t kLeastChunkBytes = 64;
constexpr std::size_t kLeastTiledSide = 32;
constexpr std::size_t kSmallMatrixBytes = 49152;

Space space_for(const Target& target, const Matrices& matrices, std::size_t spare_bytes) {
  const std::size_t table_limit = spare_bytes / 5;
  return {target, matrices, spare_bytes - table_limit, table_limit};
}

Space reshaped(Space space, std::size_t rows, std::size_t columns) {
  space.matrices.rows = rows;
  space.matrices.columns = columns;
  return space;
}

// From matrices of `size` elements to those that are `count` of them each.
PointMap in_whole(std::size_t count, std::size_t size) {
  return [=](const Point& point) {
    return Point{point.line / count, point.line % count * size + point.index};
  };
}

// A matrix that one group can hold is a single line to shuffle. Larger ones would leave most of the device
// idle, unless there are many.
std::optional<Pass> transpose_small(const Space& space) {
  const bool fills_device = space.matrices.batch >= space.target.compute_units;
  if (space.matrix_size() * space.element_bytes() > kSmallMatrixBytes && !fills_device) return std::nullopt;
  const auto source = [rows = space.matrices.rows, columns = space.matrices.columns](const Index&,
                                                                                     const Index& at) {
    const Index row = at % rows;
    return row * columns + at / rows;
  };
  return shuffle_in_local_memory(reshaped(space, 1, space.matrix_size()), {.map = source});
}

// Reverses the three slower axes of arrays of slow x middle x fast x run.
std::optional<Pass> reverse_runs(const Space& space, std::size_t slow, std::size_t middle, std::size_t fast,
                                 std::size_t run) {
  if (run * space.element_bytes() < kLeastChunkBytes) return std::nullopt;
  const auto source = [=](const auto& /*strip*/, const auto& place) {
    const auto slow_part = place % slow * middle;
    const auto upper_parts = (slow_part + place / slow % middle) * fast;
    return upper_parts + place / slow / middle;
  };
  return permute_chunks(reshaped(space, slow * middle * fast, run), {run, source, source});
}

// Sides with a large common factor are made of squares. Once those are transposed, their rows are the pieces
// of the result.
std::optional<Route> through_squares(const Space& space) {
  const Matrices& matrices = space.matrices;
  const std::size_t side = std::gcd(matrices.rows, matrices.columns);
  const auto reorder = reverse_runs(space, matrices.rows / side, side, matrices.columns / side, side);
  if (!reorder) return std::nullopt;
  return Route{transpose_squares(space, side), *reorder};
}

// A thin matrix whose long side has a suitable factor is a stack of small ones. Once those are transposed,
// their rows are the pieces of the result; with long rows, the same happens backwards.
std::optional<Route> through_slabs(const Space& space) {
  const Matrices& matrices = space.matrices;
  const bool is_tall = matrices.rows > matrices.columns;
  const std::size_t short_side = std::min(matrices.rows, matrices.columns);
  const std::size_t long_side = std::max(matrices.rows, matrices.columns);
  std::size_t run =
      std::min(kSmallMatrixBytes, space.target.local_bytes * 7 / 8) / space.element_bytes() / short_side;
  while (run > 0 && long_side % run != 0) --run;
  if (run == 0) return std::nullopt;

  const std::size_t slabs = long_side / run;
  Space stack = is_tall ? reshaped(space, run, short_side) : reshaped(space, short_side, run);
  stack.matrices.batch *= slabs;
  std::optional<Pass> turn = transpose_small(stack);
  const auto reorder = is_tall ? reverse_runs(space, slabs, 1, short_side, run)
                               : reverse_runs(space, short_side, 1, slabs, run);
  if (!turn || !reorder) return std::nullopt;
  turn->add = [add = turn->add, whole = in_whole(slabs, stack.matrix_size())](
                  Recipe& recipe, const Storage& ends) { add(recipe, reindexed(ends, whole)); };
  return is_tall ? Route{*turn, *reorder} : Route{*reorder, *turn};
}

Pass through_scratch(const Space& space) {
  const auto add = [space](Recipe& recipe, const Storage& ends) {
    const ScratchRegion region(recipe, space.data_bytes());
    const Format format = space.matrices.element == Element::kReal ? Format::kReal : Format::kInterleaved;
    const Storage scratch =
        storage_at(region.place(format), packed_lines(space.matrix_size(), space.matrices.batch));
    transpose_across(space).add(recipe, {ends.load, scratch.store});
    copy_through(space).add(recipe, {scratch.load, ends.store});
  };
  return {.cost = 2, .scratch_bytes = space.data_bytes(), .add = add};
}

Route route_for(const Space& space) {
  const Matrices& matrices = space.matrices;
  const bool is_square = matrices.rows == matrices.columns;
  if (!is_square || matrices.rows < kLeastTiledSide) {
    if (const auto pass = transpose_small(space)) return {*pass};
  }
  if (is_square) return {transpose_squares(space, matrices.rows)};
  if (const auto route = through_squares(space)) return *route;
  if (space.data_bytes() <= space.scratch_limit + space.table_limit) return {through_scratch(space)};
  if (const auto route = through_slabs(space)) return *route;
  return general_route(space);
}

}  // namespace

void add_in_place_transpose(Recipe& recipe, const Target& target, const Matrices& matrices,
                            const InPlaceData& data, std::size_t spare_bytes) {
  const Space space = space_for(target, matrices, spare_bytes);
  const bool moves_nothing = matrices.rows == 1 || matrices.columns == 1;
  if (moves_nothing && !data.first && !data.last) return;
  const Route route = moves_nothing ? Route{copy_through(space)} : route_for(space);
  for (const Pass& pass : route) {
    pass.add(recipe, {&pass == &route.front() && data.first ? data.first : data.storage.load,
                      &pass == &route.back() && data.last ? data.last : data.storage.store});
  }
}

void add_transpose(Recipe& recipe, const Target& target, const Matrices& matrices, const Load& load,
                   const Store& store) {
  const Space space{target, matrices};
  const bool is_tiny = space.matrix_size() < kLeastTiledSide * kLeastTiledSide;
  const std::optional<Pass> bundled = is_tiny ? transpose_small(space) : std::nullopt;
  bundled.value_or(transpose_across(space)).add(recipe, {load, store});
}

void add_transpose_of_runs(Recipe& recipe, const Target& target, const Matrices& matrices, std::size_t run,
                           const Storage& storage, std::size_t spare_bytes) {
  if (matrices.rows == 1 || matrices.columns == 1) return;
  if (run == 1) return add_in_place_transpose(recipe, target, matrices, {storage}, spare_bytes);
  const Space space = space_for(target, matrices, spare_bytes);
  if (const auto pass = reverse_runs(space, matrices.rows, 1, matrices.columns, run))
    return pass->add(recipe, storage);

  // Short runs: the rows' axis becomes the fastest, and then changes places with the runs'.
  Matrices outer = matrices;
  outer.columns *= run;
  add_in_place_transpose(recipe, target, outer, {storage}, spare_bytes / 2);
  const Matrices inner{run, matrices.rows, matrices.columns * matrices.batch, matrices.scalar,
                       matrices.element};
  add_in_place_transpose(recipe, target, inner,
                         {reindexed(storage, in_whole(matrices.columns, run * matrices.rows))},
                         spare_bytes / 2);
}

}  // namespace clproof::fft
