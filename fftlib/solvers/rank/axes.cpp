#include "solvers/catalog.hpp"
#include "solvers/model/fusion.hpp"
#include "solvers/rank/pass_tasks.hpp"

// A transform of any rank as one pass after the other.
namespace clproof::fft {
namespace {

struct SolvedPass {
  Part part;
  std::optional<Fusion> fusion;  // with the next
};

void build(const WholeTask& task, const AxisPasses& passes, const std::vector<SolvedPass>& solved,
           Builder& builder, const Ends& /*ends*/) {
  const ScratchRegion between(builder.recipe(), passes.scratch_bytes);
  for (std::size_t i = 0; i < solved.size(); ++i) {
    builder.fuse_next_two(solved[i].fusion);
    solved[i].part->build(builder, ends_of_pass(builder.target(), *task.operation, passes.list[i]));
  }
}

std::optional<Solution> solve(const WholeTask& task, std::size_t together, Choice& choice) {
  const AxisPasses passes = passes_of(*task.operation, choice.target(), together);
  std::vector<SolvedPass> solved;
  double cost = 0;
  for (const AxisPass& pass : passes.list) {
    solved.push_back({solve_pass(choice, *task.operation, pass)});
    if (!solved.back().part) return std::nullopt;
    cost += solved.back().part->cost;
  }
  const auto neighbours = [&](std::size_t i) {
    const AxisPass& next = passes.list[i + 1];
    return Neighbours{*solved[i].part, *solved[i + 1].part, shared_units(passes.list[i], next),
                      next.from.role == next.to.role ? Between::kInPlace : Between::kElsewhere};
  };
  // A fused pass may start while the one before still reads other lines.
  for (std::size_t i = 0; i + 1 < solved.size() && !passes.crosses_lines; i += solved[i].fusion ? 2 : 1) {
    const double forgone = i + 2 < solved.size() ? fusion_saving(choice.target(), neighbours(i + 1)) : 0;
    solved[i].fusion = pick_fusion(choice, neighbours(i), forgone);
    cost -= saving_of(solved[i].fusion);
  }
  return Solution{cost, std::bind_front(build, task, passes, solved),
                  solved.size() == 1 ? solved[0].part->kernel : nullptr};
}

Candidates list_together(const WholeTask& task, std::size_t together) {
  if (!std::holds_alternative<Fourier>(task.operation->kind) || !may_go_together(*task.operation, together))
    return {};
  return {{std::bind_front(solve, task, together)}};
}

}  // namespace

Candidates list_axes(const Target& /*target*/, const WholeTask& task) {
  if (!task.operation->has_passes()) return {};
  return {{std::bind_front(solve, task, 1)}};
}

// The first two axes in one pass.
Candidates list_planes(const Target& /*target*/, const WholeTask& task) {
  return list_together(task, 2);
}

Candidates list_volumes(const Target& /*target*/, const WholeTask& task) {
  return list_together(task, 3);
}

}  // namespace clproof::fft
