// In-place transposes of matrices whose entries are segments of several elements, which move as they are.

#include "solvers/catalog.hpp"
#include "solvers/transpose/routes.hpp"

namespace clproof::fft {
namespace {

using namespace transposes;

bool moves_segments(const TransposeTask& task) {
  return task.segment > 1 && task.matrices.rows > 1 && task.matrices.columns > 1;
}

}  // namespace

Candidates list_segments(const Target& target, const TransposeTask& task) {
  if (!moves_segments(task)) return {};
  const auto solve = [task, space = space_for(target, task)](Choice&) -> std::optional<Solution> {
    const auto pass = reverse_segments(space, task.matrices.rows, 1, task.matrices.columns, task.segment);
    if (!pass) return std::nullopt;
    return solution_of(space.reshaped(task.matrices.rows, task.matrices.columns * task.segment), {*pass});
  };
  return {{.solve = solve, .fallback = kOnePass}};
}

// The rows' axis becomes the fastest, and then changes places with the segments'.
Candidates list_short_segments(const Target& /*target*/, const TransposeTask& task) {
  if (!moves_segments(task)) return {};
  const auto solve = [task](Choice& choice) -> std::optional<Solution> {
    const Matrices& whole = task.matrices;
    const auto part = [&](std::size_t rows, std::size_t columns, std::size_t batch) {
      return choice.part(TransposeTask{.matrices = {rows, columns, batch, whole.scalar, whole.element},
                                       .spare_bytes = task.spare_bytes / 2});
    };
    const Part outer = part(whole.rows, whole.columns * task.segment, whole.batch);
    const Part inner = part(task.segment, whole.rows, whole.columns * whole.batch);
    if (!outer || !inner) return std::nullopt;
    const PointMap to_whole = in_whole(whole.columns, task.segment * whole.rows);
    return Solution{outer->cost + inner->cost, [=](Builder& builder, const Ends& ends) {
                      outer->build(builder, ends);
                      inner->build(builder, {.workspace = reindexed(ends.workspace.value(), to_whole)});
                    }};
  };
  return {{.solve = solve, .fallback = kAnyShape}};
}

}  // namespace clproof::fft
