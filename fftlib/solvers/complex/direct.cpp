#include <fmt/format.h>
#include <fmt/ranges.h>

#include "solvers/catalog.hpp"

namespace clproof::fft {

// A line with small factors that fits one kernel.
Candidates list_direct(const Target& /*target*/, const ComplexTask& task) {
  const auto solve = [task](Choice& choice) -> std::optional<Solution> {
    const Lines& lines = task.lines;
    const std::size_t n = lines.length;
    const std::optional<Factoring> factoring = choice.pick_radices("radices", lines.precision, n);
    if (!factoring) return std::nullopt;
    return one_kernel_for(choice, task,
                          {.name = fmt::format("fft_{}", n),
                           .description = fmt::format("radices {}", fmt::join(factoring->radices, " ")),
                           .inputs = n,
                           .outputs = n,
                           .slots = n,
                           .sweeps = stockham_sweeps(*factoring, lines.direction)});
  };
  return {{solve}};
}

}  // namespace clproof::fft
