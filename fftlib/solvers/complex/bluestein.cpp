#include <fmt/format.h>
#include <fmt/ranges.h>

#include "numbers/factors.hpp"
#include "solvers/catalog.hpp"
#include "solvers/complex/chirp.hpp"

namespace clproof::fft {
namespace {

// Every target has butterflies for the primes up to here, which are quicker.
constexpr std::size_t kLargestDirectPrime = 31;

std::optional<Solution> solve(const ComplexTask& task, std::size_t padded, Choice& choice) {
  const Lines& lines = task.lines;
  const std::optional<Factoring> factoring = choice.pick_radices("radices", lines.precision, padded);
  if (!factoring) return std::nullopt;
  const Load filter = [table = chirp_filter(lines, padded, 1)](Kernel& kernel, const Point& point) {
    return kernel.table(table).read(point.index);
  };
  std::vector<Sweep> sweeps = convolution_sweeps(*factoring, filtering(filter));
  sweeps.front() = getting_through(sweeps.front(), [lines](const Load& get) { return chirped(lines, get); });
  sweeps.back() = putting_through(sweeps.back(), [lines](const Store& put) { return chirped(lines, put); });
  const Target& target = choice.target();
  if (target.schedule == Schedule::kGpu)
    sweeps[sweeps.size() / 2].cost += target.profile.gpu.chirp_instructions;
  const FilterFigures& figures = target.profile.filters;
  if (padded * complex_bytes(lines.precision) > figures.near_cache_bytes)
    sweeps[sweeps.size() / 2].cost += figures.miss_instructions;
  const std::string description =
      fmt::format("Bluestein's convolution of {}, radices {}", padded, fmt::join(factoring->radices, " "));
  const std::size_t n = lines.length;
  return one_kernel_for(choice, task, {fmt::format("bluestein_{}", n), description, n, n, padded, sweeps});
}

}  // namespace

// Bluestein's algorithm where the padded line fits one kernel.
Candidates list_bluestein(const Target& target, const ComplexTask& task) {
  const Lines& lines = task.lines;
  if (least_padded_length(lines) > longest_line_in_parts(target, lines.precision) ||
      largest_prime_factor(lines.length) <= kLargestDirectPrime)
    return {};
  Candidates candidates;
  for (const std::size_t padded : padded_lengths(lines))
    candidates.push_back({std::bind_front(solve, task, padded), {{"padded", std::to_string(padded)}}});
  return candidates;
}

}  // namespace clproof::fft
