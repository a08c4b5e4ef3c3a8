#include <fmt/format.h>

#include "solvers/solver.hpp"

namespace clproof::fft {

// A line with small factors that fits one kernel.
std::optional<Solution> solve_direct(Planner& planner, const Lines& lines) {
  const std::size_t n = lines.length;
  const std::optional<Factoring>& factoring = planner.factoring(lines.precision, n);
  if (!factoring) return std::nullopt;
  return planner.one_kernel(
      "direct", lines,
      {fmt::format("fft_{}", n), fmt::format("radices {}", fmt::join(factoring->radices, " ")), n, n, n,
       stockham_sweeps(*factoring, lines.direction)});
}

}  // namespace clproof::fft
