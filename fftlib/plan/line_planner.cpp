#include "plan/line_planner.hpp"

#include <fmt/core.h>

#include "clproof/fft/error.hpp"
#include "clproof/ocl/checked.hpp"
#include "schedule/line_kernel.hpp"
#include "solvers/solver.hpp"

namespace clproof::fft {
namespace {

std::size_t bytes_of(const Lines& lines) {
  return checked_mul(checked_mul(lines.length, lines.count), complex_bytes(lines.precision));
}

// A solution, and the planner that owns its parts.
class Choice {
 public:
  Choice(const Target& target, const Lines& lines, bool can_be_in_place, bool has_jobs)
      : ordinary_(target, false), in_place_(target, true) {
    if (target.avoids_scratch() && can_be_in_place && !has_jobs &&
        bytes_of(lines) > no_scratch_allowance(0) / 4) {
      solution_ = in_place_.best(lines);
    }
    if (!solution_) solution_ = ordinary_.best(lines);
    if (!solution_) {
      throw Error(
          ErrorKind::kUnsupported,
          fmt::format("the device has too little local memory for a transform of length {}", lines.length));
    }
    // Several kernels need one more for the jobs.
    const std::optional<Solution>& single = ordinary_.best_kernel(lines);
    if (has_jobs && single && single->cost < solution_->cost + static_cast<double>(bytes_of(lines)))
      solution_ = single;
  }

  const Solution& solution() const { return *solution_; }

 private:
  Planner ordinary_;
  Planner in_place_;
  std::optional<Solution> solution_;
};

// Jobs may reach any point of a line, so around several kernels they are kernels of their own.
void add_with_jobs_apart(Recipe& recipe, const Target& target, const Lines& lines, const Solution& solution,
                         Input input, const Output& output, Workspace workspace) {
  const auto scratch_for = [&](std::optional<ScratchRegion>& region, std::size_t run) {
    region.emplace(recipe, bytes_of(lines));
    return storage_at(region->place(),
                      {{{lines.length, run}}, {{run, 1}, {lines.count / run, run * lines.length}}});
  };
  std::optional<ScratchRegion> filled;
  std::optional<ScratchRegion> drained;
  if (input.fill) {
    const Storage storage = scratch_for(filled, lines.input_run);
    recipe.add(job_step(target, lines.precision, lines.count, input.jobs, lines.input_run,
                        [&](Kernel& kernel, const Point& job) { input.fill(kernel, job, storage.store); }));
    input = {storage.load};
    workspace.holds_input = false;
  }
  if (!output.drain) return solution.add_steps(recipe, input, output, workspace);
  const Storage storage = scratch_for(drained, lines.output_run);
  solution.add_steps(recipe, input, {storage.store}, {storage});
  recipe.add(job_step(target, lines.precision, lines.count, output.jobs, lines.output_run,
                      [&](Kernel& kernel, const Point& job) { output.drain(kernel, job, storage.load); }));
}

}  // namespace

void add_fft(Recipe& recipe, const Target& target, const Lines& lines, const Input& input,
             const Output& output, const Workspace& workspace) {
  const Choice choice(target, lines, workspace.storage && workspace.holds_input, input.fill || output.drain);
  const Solution& solution = choice.solution();
  if (solution.is_one_kernel) return solution.add_steps(recipe, input, output, workspace);
  add_with_jobs_apart(recipe, target, lines, solution, input, output, workspace);
}

bool suits_planes(const Target& target, const Lines& lines, std::size_t width) {
  Planner planner(target, false);
  const std::optional<Solution> plane = solve_plane(planner, lines, width);
  if (!plane) return false;
  const std::size_t height = lines.length / width;
  const std::optional<Solution>& rows = planner.best({width, lines.count * height, lines.precision});
  const std::optional<Solution>& columns =
      planner.best({height, lines.count * width, lines.precision, lines.direction, width, width});
  return !rows || !columns || plane->cost < rows->cost + columns->cost;
}

void add_planes(Recipe& recipe, const Target& target, const Lines& lines, std::size_t width,
                const Input& input, const Output& output) {
  Planner planner(target, false);
  solve_plane(planner, lines, width).value().add_steps(recipe, input, output, {});
}

std::string route_of(const Target& target, const Lines& lines, bool holds_input, bool has_jobs) {
  return Choice(target, lines, holds_input, has_jobs).solution().route;
}

}  // namespace clproof::fft
