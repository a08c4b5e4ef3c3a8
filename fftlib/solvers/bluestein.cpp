#include <fmt/format.h>

#include "math/factors.hpp"
#include "schedule/tile.hpp"
#include "solvers/chirp.hpp"
#include "solvers/solver.hpp"

namespace clproof::fft {

// Bluestein's algorithm where the padded line fits one kernel.
std::optional<Solution> solve_bluestein(Planner& planner, const Lines& lines) {
  const std::size_t n = lines.length;
  if (least_padded_length(lines) > longest_line(planner.target(), lines.precision) ||
      largest_prime_factor(n) <= 31)
    return std::nullopt;
  std::optional<Solution> best;
  for (const std::size_t padded : padded_lengths(lines)) {
    const std::optional<Factoring>& factoring = planner.factoring(lines.precision, padded);
    if (!factoring) continue;
    const Load filter = [table = chirp_filter(lines, padded, 1)](Kernel& kernel, const Point& point) {
      return kernel.table(table).read(point.index);
    };
    std::vector<Sweep> sweeps = convolution_sweeps(*factoring, filtering(filter));
    sweeps.front() =
        getting_through(sweeps.front(), [lines](const Load& get) { return chirped(lines, get); });
    sweeps.back() = putting_through(sweeps.back(), [lines](const Store& put) { return chirped(lines, put); });
    // The tables of a long line fall out of the nearest cache.
    if (padded * complex_bytes(lines.precision) > (32U << 10)) sweeps[sweeps.size() / 2].cost += 40;
    const std::string description =
        fmt::format("Bluestein's convolution of {}, radices {}", padded, fmt::join(factoring->radices, " "));
    keep_cheaper(best,
                 planner.one_kernel("bluestein", lines,
                                    {fmt::format("bluestein_{}", n), description, n, n, padded, sweeps}));
  }
  return best;
}

}  // namespace clproof::fft
