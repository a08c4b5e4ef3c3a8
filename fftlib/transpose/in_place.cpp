#include "transpose/in_place.hpp"

#include <algorithm>
#include <limits>
#include <numeric>

#include "transpose/general_route.hpp"
#include "transpose/slab_route.hpp"

namespace clproof::fft {
namespace {

using namespace transposes;

constexpr std::size_t kLeastTiledSide = 32;
constexpr double kCostOfGoodSlabs = 2.6;  // about the general route's best, which is slower to plan
constexpr double kAnyCost = std::numeric_limits<double>::max();

Space space_for(const Target& target, const Matrices& matrices, std::size_t spare_bytes) {
  const std::size_t table_limit = spare_bytes / 5;
  return {target, matrices, spare_bytes - table_limit, table_limit};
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

Pass through_scratch(const Space& space) {
  const auto add = [space](Recipe& recipe, const Storage& ends) {
    const ScratchRegion region(recipe, space.data_bytes());
    const Storage scratch = space.storage_in(region, space.matrix_size());
    transpose_across(space).add(recipe, {ends.load, scratch.store});
    copy_through(space).add(recipe, {scratch.load, ends.store});
  };
  return {.cost = 2, .scratch_bytes = space.data_bytes(), .add = add};
}

// The costs are a GPU's. On a CPU, even poor slabs beat the general route.
Route through_slabs_or_lines(const Space& space) {
  const bool is_cpu = space.target.schedule == Schedule::kCpu;
  if (const auto route = slab_route(space, is_cpu ? kAnyCost : kCostOfGoodSlabs)) return *route;
  const Route general = general_route(space);
  return is_cpu ? general : slab_route(space, cost_of(general)).value_or(general);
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
  return through_slabs_or_lines(space);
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
