// A tall matrix is a stack of small slabs. Once those are transposed, their rows are the segments that the
// result is made of, and only have to change places. For a wide matrix the same happens backwards.
//
// A few rows may be left over below the last slab. Their elements belong at the ends of the result's rows, so
// the segments leave gaps there, and each slab reaches into the head of the next. The heads wait in scratch.

#include <algorithm>
#include <vector>

#include "solvers/catalog.hpp"
#include "solvers/transpose/routes.hpp"

namespace clproof::fft {
namespace {

using namespace transposes;

constexpr std::size_t kSlabsPerComputeUnit = 4;

struct Slabs {
  std::size_t short_side;
  std::size_t long_side;
  std::size_t segment;
  double cost = 0;  // in copies

  std::string label() const { return std::to_string(segment); }
  std::size_t count() const { return long_side / segment; }
  std::size_t size() const { return segment * short_side; }
  std::size_t rest() const { return long_side % segment; }
  std::size_t head() const { return rest() * short_side; }

  // The rows that are left over count as one more head.
  std::size_t all_heads() const { return (count() + 1) * head(); }

  // From the segments, packed, to their places between the gaps.
  PointMap between_gaps() const {
    return [*this](const Point& point) {
      return Point{point.line, point.index + point.index / (long_side - rest()) * rest()};
    };
  }

  // From the elements of the gaps, packed, to their places.
  PointMap in_gaps() const {
    return [*this](const Point& point) {
      const Index row_start = point.index / rest() * long_side;
      return Point{point.line, row_start + point.index % rest() + (long_side - rest())};
    };
  }
};

std::size_t saved_bytes(const Space& space, const Slabs& slabs) {
  return slabs.all_heads() * space.matrices.batch * space.element_bytes();
}

// Long segments move quickly, and a small rest takes little saving.
double cost_of(const Space& space, const Slabs& slabs) {
  const std::size_t segment_bytes = slabs.segment * space.element_bytes();
  const bool is_lone = segment_bytes * slabs.short_side >
                       std::max(space.figures().small_matrix_bytes, space.target.local_bytes * 15 / 32);
  const double saved_share = static_cast<double>(slabs.rest()) / static_cast<double>(slabs.segment);
  const double turning = 1 + (is_lone ? space.figures().lone_groups : 0) +
                         (slabs.rest() == 0 ? 0 : space.figures().small_kernels + 2 * saved_share);
  // These segments have any length, so they waste more of their cache lines than chunks do.
  return turning + space.cost_of_scattered(segment_bytes * 3 / 4);
}

// A slab may fill a GPU's local memory, if that still leaves a few slabs for each compute unit.
std::size_t most_slab_bytes(const Space& space) {
  const std::size_t share = space.data_bytes() / (kSlabsPerComputeUnit * space.target.compute_units);
  const std::size_t wanted = space.target.schedule == Schedule::kGpu ? share : 0;
  return std::min(std::max(wanted, space.figures().small_matrix_bytes), space.target.local_bytes * 7 / 8);
}

std::vector<Slabs> list_sizes(const Space& space) {
  const auto [short_side, long_side] = std::minmax(space.matrices.rows, space.matrices.columns);
  const std::size_t room = most_slab_bytes(space) / space.element_bytes();
  std::vector<Slabs> sizes;
  for (std::size_t segment = std::min(room / short_side, long_side); segment > 0; --segment) {
    Slabs slabs{short_side, long_side, segment};
    slabs.cost = cost_of(space, slabs);
    if (saved_bytes(space, slabs) <= space.scratch_limit) sizes.push_back(slabs);
  }
  return sizes;
}

// The slabs as lines, with their heads in `heads`.
Storage by_slab(const Slabs& slabs, const Storage& data, const Storage& heads) {
  const PointMap in_data = in_whole(slabs.count(), slabs.size());
  const PointMap in_heads = in_whole(slabs.count(), slabs.head());
  const auto load = [=](Kernel& kernel, const Point& point) {
    const Condition is_head = point.index < slabs.head();
    const Complex head =
        kernel.values_if(is_head, [&] { return std::vector{heads.load(kernel, in_heads(point))}; })[0];
    const Complex other =
        kernel.values_if(!is_head, [&] { return std::vector{data.load(kernel, in_data(point))}; })[0];
    return choose(kernel, is_head, head, other);
  };
  const auto store = [=](Kernel& kernel, const Point& point, const Complex& value) {
    kernel.when(
        point.index < slabs.head(), [&] { heads.store(kernel, in_heads(point), value); },
        [&] { data.store(kernel, in_data(point), value); });
  };
  return {load, store};
}

TransposePass copy_of(const Space& space, std::size_t count, const char* description) {
  return copy_through(space.reshaped(1, count), "slabs_save", description);
}

// What a pass does to a tall matrix. For a wide one, the two ends change roles.
struct Move {
  TransposePass pass;
  Storage from;
  Storage to;
};

void add_turn_with_rest(Recipe& recipe, const Space& space, const Slabs& slabs, const TransposePass& turn,
                        const Storage& ends) {
  const ScratchRegion region(recipe, saved_bytes(space, slabs));
  const Storage heads = space.storage_in(region, slabs.all_heads());
  const PointMap at_slab_start = [=](const Point& point) {
    const Index slab_start = point.index / slabs.head() * slabs.size();
    return Point{point.line, slab_start + point.index % slabs.head()};
  };
  const PointMap in_last_head = [=](const Point& point) {
    const Index row_start = point.index % slabs.rest() * slabs.short_side;
    return Point{point.line, row_start + point.index / slabs.rest() + slabs.count() * slabs.head()};
  };
  std::vector<Move> moves{
      {copy_of(space, slabs.all_heads(), "copies the slabs' heads"), reindexed(ends, at_slab_start), heads},
      {turn, by_slab(slabs, ends, heads),
       reindexed(reindexed(ends, slabs.between_gaps()), in_whole(slabs.count(), slabs.size()))},
      {copy_of(space, slabs.head(), "transposes what the slabs leave over"), reindexed(heads, in_last_head),
       reindexed(ends, slabs.in_gaps())}};
  const bool is_tall = space.matrices.rows > space.matrices.columns;
  if (!is_tall) std::ranges::reverse(moves);
  for (const Move& move : moves) {
    move.pass.add(recipe,
                  is_tall ? Storage{move.from.load, move.to.store} : Storage{move.to.load, move.from.store});
  }
}

std::optional<Solution> solve(const Space& space, const std::vector<Slabs>& sizes, Choice& choice) {
  const std::optional<Slabs> chosen = choice.pick("segment", sizes);
  if (!chosen) return std::nullopt;
  const Slabs slabs = *chosen;
  if (choice.is_beaten_at(slabs.cost * static_cast<double>(space.data_bytes()))) return std::nullopt;
  const bool is_tall = space.matrices.rows > space.matrices.columns;
  Space stack = is_tall ? space.reshaped(slabs.segment, slabs.short_side)
                        : space.reshaped(slabs.short_side, slabs.segment);
  stack.matrices.batch *= slabs.count();
  const std::optional<TransposePass> turn = transpose_small(stack);
  const std::optional<TransposePass> reorder =
      is_tall ? reverse_segments(space, slabs.count(), 1, slabs.short_side, slabs.segment)
              : reverse_segments(space, slabs.short_side, 1, slabs.count(), slabs.segment);
  if (!turn || !reorder) return std::nullopt;

  const auto add_turn = [=, turn = *turn](Recipe& recipe, const Storage& ends) {
    if (slabs.rest() != 0) return add_turn_with_rest(recipe, space, slabs, turn, ends);
    turn.add(recipe, reindexed(ends, in_whole(slabs.count(), slabs.size())));
  };
  const auto add_reorder = [=, reorder = *reorder](Recipe& recipe, const Storage& ends) {
    reorder.add(recipe, reindexed(ends, slabs.between_gaps()));
    if (slabs.rest() == 0) return;
    // They stay in place, but the ends have to see them.
    copy_of(space, slabs.head(), "visits the elements in the gaps")
        .add(recipe, reindexed(ends, slabs.in_gaps()));
  };
  Route route{{slabs.cost - reorder->cost, add_turn}, {reorder->cost, add_reorder}};
  if (!is_tall) std::ranges::reverse(route);
  return solution_of(space, route);
}

}  // namespace

// The costs are a GPU's. On a CPU, even poor slabs beat the general algorithm.
Candidates list_slabs(const Target& target, const TransposeTask& task) {
  if (!is_plain_in_place(task) || task.matrices.rows == task.matrices.columns) return {};
  const Space space = space_for(target, task);
  std::vector<Slabs> sizes = list_sizes(space);
  if (sizes.empty()) return {};
  const bool is_good = target.schedule == Schedule::kCpu ||
                       std::ranges::min(sizes, {}, &Slabs::cost).cost < space.figures().good_slabs;
  return {{.solve = std::bind_front(solve, space, std::move(sizes)),
           .fallback = is_good ? kGoodSlabs : kAnyShape}};
}

}  // namespace clproof::fft
