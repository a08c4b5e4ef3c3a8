#include <numeric>

#include "solvers/catalog.hpp"
#include "solvers/complex/sublines.hpp"
#include "solvers/model/fusion.hpp"

// Cooley and Tukey's step between kernels, for a length M * R. The R interleaved parts of a line are
// transformed, in any number of passes, and stored one after the other. One more kernel applies the twiddles
// and transforms across the parts. That one works in place, so a single buffer besides the input is enough.
namespace clproof::fft {
namespace {

struct Split {
  Lines lines;
  Workspace workspace;
  std::size_t across;  // R

  bool needs_scratch() const { return !is_apart_from_input(workspace); }
  std::size_t along() const { return lines.length / across; }

  // From rows to columns, only a layout of its own lets both passes find neighbours in memory.
  bool turns() const { return lines.input_interleave == 1 && lines.output_interleave > 1; }

  Between between() const {
    if (workspace == Workspace::kOutput) return Between::kInPlace;
    const bool is_of_rows = lines.input_interleave == 1 && lines.output_interleave == 1;
    return needs_scratch() && is_of_rows ? Between::kSpentScratch : Between::kElsewhere;
  }

  Lines first() const {
    const std::size_t interleave = lines.input_interleave * across;
    return {along(),         lines.count * across, lines.precision,
            lines.direction, interleave,           lines.output_interleave == 1 ? 1 : interleave};
  }

  Lines second() const {
    const std::size_t interleave = lines.output_interleave * along();
    return {across,          lines.count * along(),    lines.precision,
            lines.direction, turns() ? 1 : interleave, interleave};
  }

  Addressing scratch_layout() const {
    if (lines.output_interleave == 1) return packed_lines(lines.length, lines.count);
    const std::size_t interleave = lines.input_interleave;
    return {{{along(), interleave * across}, {across, interleave}},
            {{interleave, 1}, {lines.count / interleave, interleave * lines.length}}};
  }
};

struct Parts {
  Part first;
  Part second;
  std::optional<Fusion> fusion;
};

void build(const Split& split, const Parts& parts, Builder& builder, const Ends& ends) {
  const Lines& lines = split.lines;
  std::optional<ScratchRegion> scratch;
  if (split.needs_scratch()) scratch.emplace(builder.recipe(), lines.bytes());
  const Storage between =
      scratch ? storage_at(scratch->place(), split.scratch_layout()) : ends.workspace.value();
  const Sublines columns{lines.output_interleave, split.along()};
  std::optional<Fusion> fusion = parts.fusion;
  if (fusion && split.between() == Between::kSpentScratch)
    fusion->drop_spent(split.second(), scratch->place(), split.scratch_layout(), columns.interleaved());
  builder.fuse_next_two(fusion);

  const Sublines rows{lines.input_interleave, split.across};
  const Storage first_results = reindexed(between, rows.consecutive(split.along()));
  parts.first->build(
      builder, {{reindexed(ends.input.load, rows.interleaved())}, {first_results.store}, first_results});

  const CrossTwiddles twiddles =
      cross_twiddles(builder.target(), split.along(), split.across, lines.direction);
  const ValueMap twiddled = [=](Kernel& kernel, const Point& point, const Complex& value) {
    return value * twiddles(kernel, columns.part(point.line), point.index);
  };
  parts.second->build(builder, {{then(reindexed(between.load, columns.interleaved()), twiddled)},
                                {reindexed(ends.output.store, columns.interleaved())}});
}

double twiddles_cost(const Target& target, const Lines& lines, const Tile& tile) {
  const GpuFigures& gpu = target.profile.gpu;
  if (target.schedule != Schedule::kGpu || lines.bytes() / lines.count <= gpu.far_twiddle_bytes) return 0;
  return copy_cost(lines) * gpu.far_twiddle_time / static_cast<double>(tile.lines);
}

std::optional<Solution> solve(const Split& split, Choice& choice) {
  const Lines& lines = split.lines;
  const bool uses_scratch = split.workspace != Workspace::kOutput;
  const Part first =
      choice.part(ComplexTask{split.first(), uses_scratch ? Workspace::kScratch : Workspace::kOutput});
  if (!first) return std::nullopt;
  const Part second = choice.part(ComplexTask{.lines = split.second(), .needs_one_kernel = true});
  if (!second) return std::nullopt;
  const std::size_t units = lines.count / std::lcm(lines.input_interleave, lines.output_interleave);
  const Parts parts{first, second, pick_fusion(choice, {*first, *second, units, split.between()})};
  return Solution{first->cost + second->cost + twiddles_cost(choice.target(), lines, second->kernel->tile) -
                      saving_of(parts.fusion),
                  std::bind_front(build, split, parts)};
}

}  // namespace

Candidates list_split(const Target& target, const ComplexTask& task) {
  const Lines& lines = task.lines;
  if (!task.allows_several_kernels() || task.avoids_scratch || lines.length < kShortestSplit) return {};
  Candidates candidates;
  for (const std::size_t across : pass_lengths(lines.length, longest_line(target, lines.precision))) {
    const Split split{lines, task.workspace, across};
    candidates.push_back({std::bind_front(solve, split),
                          {{"across", std::to_string(across)}},
                          split.needs_scratch() && target.is_short_of(lines.bytes()) ? 1 : 0});
  }
  return candidates;
}

}  // namespace clproof::fft
