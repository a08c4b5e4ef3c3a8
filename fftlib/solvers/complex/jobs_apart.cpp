#include "solvers/catalog.hpp"

// Jobs may reach any point of a line. So around a transform of several kernels they are kernels of their own,
// which hand the lines over in scratch.
namespace clproof::fft {
namespace {

void build(const Lines& lines, const Part& transform, Builder& builder, Ends ends) {
  const auto scratch_for = [&](std::optional<ScratchRegion>& region, std::size_t interleave) {
    region.emplace(builder.recipe(), lines.bytes());
    return storage_at(region->place(), interleaved_lines(lines.length, lines.count, interleave));
  };
  const auto add_jobs = [&](std::size_t jobs, std::size_t interleave, const auto& job) {
    builder.recipe().add(job_step(builder.target(), lines.precision, lines.count, jobs, interleave, job));
  };
  std::optional<ScratchRegion> filled;
  std::optional<ScratchRegion> drained;
  if (ends.input.fill) {
    const Storage storage = scratch_for(filled, lines.input_interleave);
    add_jobs(ends.input.jobs, lines.input_interleave,
             [&](Kernel& kernel, const Point& job) { ends.input.do_job(kernel, job, storage.store); });
    ends.input = {storage.load};
  }
  if (!ends.output.drain) return transform->build(builder, {ends.input, ends.output});
  const Storage storage = scratch_for(drained, lines.output_interleave);
  transform->build(builder, {ends.input, {storage.store}, storage});
  add_jobs(ends.output.jobs, lines.output_interleave,
           [&](Kernel& kernel, const Point& job) { ends.output.drain(kernel, job, storage.load); });
}

}  // namespace

Candidates list_jobs_apart(const Target& target, const ComplexTask& task) {
  if (task.needs_one_kernel || task.allows_several_kernels()) return {};
  const auto solve = [task](Choice& choice) -> std::optional<Solution> {
    const Part transform =
        choice.part(ComplexTask{task.lines, task.output_has_jobs ? Workspace::kScratch : Workspace::kNone});
    if (!transform) return std::nullopt;
    return Solution{transform->cost + launch_cost(choice.target()) + copy_cost(task.lines),
                    std::bind_front(build, task.lines, transform)};
  };
  return {{.solve = solve, .fallback = target.is_short_of(task.lines.bytes()) ? 1 : 0}};
}

}  // namespace clproof::fft
