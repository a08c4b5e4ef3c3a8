#include <fmt/core.h>

#include <numeric>

#include "clproof/ocl/checked.hpp"
#include "schedule/fusion.hpp"
#include "schedule/tile.hpp"
#include "solvers/solver.hpp"
#include "solvers/sublines.hpp"

// Cooley and Tukey's step between kernels, for a length M * R. The R interleaved parts of a line are
// transformed, in any number of passes, and stored one after the other. One more kernel applies the twiddles
// and transforms across the parts. That one works in place, so a single buffer besides the input is enough.
namespace clproof::fft {
namespace {

struct Split {
  Lines lines;
  std::size_t across;  // R

  std::size_t along() const { return lines.length / across; }

  // From rows to columns, only a layout of its own lets both passes find neighbours in memory.
  bool turns() const { return lines.input_run == 1 && lines.output_run > 1; }

  Lines first() const {
    const std::size_t run = lines.input_run * across;
    return {along(), lines.count * across,           lines.precision, lines.direction,
            run,     lines.output_run == 1 ? 1 : run};
  }

  Lines second() const {
    const std::size_t run = lines.output_run * along();
    return {across, lines.count * along(), lines.precision, lines.direction, turns() ? 1 : run, run};
  }

  Addressing scratch_layout() const {
    if (lines.output_run == 1) return packed_lines(lines.length, lines.count);
    const std::size_t run = lines.input_run;
    return {{{along(), run * across}, {across, run}}, {{run, 1}, {lines.count / run, run * lines.length}}};
  }
};

void add_split(Recipe& recipe, const Target& target, const Split& split, const Solution& first,
               const Solution& second, const CrossTwiddles& twiddles, const Input& input,
               const Output& output, const Workspace& workspace) {
  const Lines& lines = split.lines;
  std::optional<ScratchRegion> scratch;
  if (!workspace.storage || workspace.holds_input) {
    scratch.emplace(recipe, checked_mul(lines.length * lines.count, complex_bytes(lines.precision)));
  }
  const Storage between = scratch ? storage_at(scratch->place(), split.scratch_layout()) : *workspace.storage;

  const Sublines parts{lines.input_run, split.across};
  const Storage first_results = reindexed(between, parts.consecutive(split.along()));
  first.add_steps(recipe, {reindexed(input.load, parts.interleaved())}, {first_results.store},
                  {first_results});

  const Sublines columns{lines.output_run, split.along()};
  const ValueMap twiddled = [=](Kernel& kernel, const Point& point, const Complex& value) {
    return value * twiddles(kernel, columns.part(point.line), point.index);
  };
  second.add_steps(recipe, {then(reindexed(between.load, columns.interleaved()), twiddled)},
                   {reindexed(output.store, columns.interleaved())}, {});
  if (first.is_one_kernel)
    fuse_last_steps(recipe, target, lines.count / std::lcm(lines.input_run, lines.output_run));
}

}  // namespace

std::optional<Solution> solve_split(Planner& planner, const Lines& lines) {
  if (planner.in_place() || lines.length < 32) return std::nullopt;
  std::optional<Solution> best;
  for (const std::size_t across :
       pass_lengths(lines.length, longest_line(planner.target(), lines.precision))) {
    const Split split{lines, across};
    const std::optional<Solution>& second = planner.best_kernel(split.second());
    if (!second) continue;
    const std::optional<Solution>& first = planner.best(split.first());
    if (!first) continue;
    keep_cheaper(
        best,
        Solution{fmt::format("split({}, {})", first->route, second->route), first->cost + second->cost, false,
                 [split, &first, &second, &target = planner.target(),
                  twiddles = planner.cross_twiddles(split.along(), across, lines.direction)](
                     Recipe& recipe, const Input& input, const Output& output, const Workspace& workspace) {
                   add_split(recipe, target, split, *first, *second, twiddles, input, output, workspace);
                 }});
  }
  return best;
}

}  // namespace clproof::fft
