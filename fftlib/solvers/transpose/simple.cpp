// The transposes that take one pass or two.

#include <numeric>

#include "solvers/catalog.hpp"
#include "solvers/transpose/routes.hpp"

namespace clproof::fft {
namespace {

using namespace transposes;

constexpr std::size_t kLeastTiledSide = 32;

// `route` gives nothing if it does not work.
Candidates only(const Target& target, const TransposeTask& task, Fallback fallback,
                std::optional<Route> (*route)(const Space&)) {
  const auto solve = [space = space_for(target, task), route](Choice&) -> std::optional<Solution> {
    const std::optional<Route> passes = route(space);
    if (!passes) return std::nullopt;
    return solution_of(space, *passes);
  };
  return {{.solve = solve, .fallback = fallback}};
}

TransposePass through_scratch(const Space& space) {
  const auto add = [space](Recipe& recipe, const Storage& ends) {
    const ScratchRegion region(recipe, space.data_bytes());
    const Storage scratch = space.storage_in(region, space.matrix_size());
    transpose_across(space).add(recipe, {ends.load, scratch.store});
    copy_through(space).add(recipe, {scratch.load, ends.store});
  };
  return {.cost = 2, .add = add};
}

}  // namespace

// A single row or column, in place.
Candidates list_unmoved(const Target& target, const TransposeTask& task) {
  if (task.placement != Placement::kInPlace || (task.matrices.rows > 1 && task.matrices.columns > 1))
    return {};
  const Space space = space_for(target, task);
  return {
      {[=](Choice&) { return solution_of(space, task.has_stages ? Route{copy_through(space)} : Route{}); }}};
}

// Whole matrices through local memory. Tiles are quicker wherever they are full and take one pass too.
Candidates list_small(const Target& target, const TransposeTask& task) {
  const Matrices& matrices = task.matrices;
  const bool in_place = task.placement == Placement::kInPlace;
  if (in_place && !is_plain_in_place(task)) return {};
  const bool has_tiles = (!in_place || matrices.rows == matrices.columns) &&
                         matrices.rows * matrices.columns >= kLeastTiledSide * kLeastTiledSide;
  return only(target, task, has_tiles ? kTwoPasses : kBundled,
              [](const Space& space) -> std::optional<Route> {
                const std::optional<TransposePass> pass = transpose_small(space);
                if (!pass) return std::nullopt;
                return Route{*pass};
              });
}

Candidates list_tiled(const Target& target, const TransposeTask& task) {
  if (task.placement == Placement::kInPlace) return {};
  return only(target, task, kOnePass,
              [](const Space& space) { return std::optional(Route{transpose_across(space)}); });
}

Candidates list_square(const Target& target, const TransposeTask& task) {
  if (!is_plain_in_place(task) || task.matrices.rows != task.matrices.columns) return {};
  return only(target, task, kOnePass, [](const Space& space) {
    return std::optional(Route{transpose_squares(space, space.matrices.rows)});
  });
}

// Sides with a large common factor are made of squares. Once those are transposed, their rows are the pieces
// of the result.
Candidates list_squares(const Target& target, const TransposeTask& task) {
  if (!is_plain_in_place(task) || task.matrices.rows == task.matrices.columns) return {};
  return only(target, task, kTwoPasses, [](const Space& space) -> std::optional<Route> {
    const Matrices& matrices = space.matrices;
    const std::size_t side = std::gcd(matrices.rows, matrices.columns);
    const auto reorder = reverse_segments(space, matrices.rows / side, side, matrices.columns / side, side);
    if (!reorder) return std::nullopt;
    return Route{transpose_squares(space, side), *reorder};
  });
}

Candidates list_via_scratch(const Target& target, const TransposeTask& task) {
  if (!is_plain_in_place(task) || space_for(target, task).data_bytes() > task.spare_bytes) return {};
  return only(target, task, kThroughScratch,
              [](const Space& space) { return std::optional(Route{through_scratch(space)}); });
}

}  // namespace clproof::fft
