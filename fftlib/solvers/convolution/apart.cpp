#include "solvers/catalog.hpp"

// Any length: two transforms with the spectrum in scratch, of which the first multiplies as it stores.
namespace clproof::fft {
namespace {

Part transform(const FilterTask& task, Direction direction, Choice& choice) {
  Lines lines = task.lines;
  lines.direction = direction;
  if (direction == Direction::kForward) lines.output_interleave = lines.input_interleave;
  return task.is_real ? choice.part(RealTask{lines}) : choice.part(ComplexTask{lines});
}

void build(const FilterTask& task, const Part& forward, const Part& backward, Builder& builder,
           const Ends& ends) {
  Lines spectra = task.lines;
  if (task.is_real) spectra.length = 1 + spectra.length / 2;
  const ScratchRegion scratch(builder.recipe(), spectra.bytes());
  const Storage between =
      storage_at(scratch.place(), interleaved_lines(spectra.length, spectra.count, spectra.input_interleave));
  const ValueMap product = [spectrum = ends.spectrum](Kernel& kernel, const Point& point,
                                                      const Complex& value) {
    return value * spectrum(kernel, point);
  };
  forward->build(
      builder,
      {.input = ends.input, .output = {before(product, between.store)}, .input_pairs = ends.input_pairs});
  backward->build(builder,
                  {.input = {between.load}, .output = ends.output, .output_pairs = ends.output_pairs});
}

}  // namespace

Candidates list_filter_apart(const Target& /*target*/, const FilterTask& task) {
  if (task.needs_one_kernel) return {};
  return {{[task](Choice& choice) -> std::optional<Solution> {
    const Part forward = transform(task, Direction::kForward, choice);
    if (!forward) return std::nullopt;
    const Part backward = transform(task, Direction::kBackward, choice);
    if (!backward) return std::nullopt;
    return Solution{forward->cost + backward->cost, std::bind_front(build, task, forward, backward)};
  }}};
}

}  // namespace clproof::fft
