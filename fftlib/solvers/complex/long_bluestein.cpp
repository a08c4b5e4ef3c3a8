#include <fmt/format.h>
#include <fmt/ranges.h>

#include "numbers/factors.hpp"
#include "solvers/catalog.hpp"
#include "solvers/complex/chirp.hpp"
#include "solvers/convolution/matrix.hpp"

// Bluestein's algorithm with the padded line as a matrix in scratch.
namespace clproof::fft {
namespace {

std::optional<Solution> solve_rows(Choice& choice, const FilterMatrix& matrix) {
  const std::size_t width = matrix.width;
  const std::optional<Factoring> factoring = choice.pick_radices("radices", matrix.lines.precision, width);
  if (!factoring) return std::nullopt;
  const Load filter = [table = chirp_filter(matrix.lines, matrix.height * width, matrix.height), width,
                       rows = matrix.row_order()](Kernel& kernel, const Point& point) {
    return kernel.table(table).read(rows.part(point.line) * width + point.index);
  };
  std::vector<Sweep> sweeps = convolution_sweeps(*factoring, filtering(filter));
  const Target& target = choice.target();
  if (target.schedule == Schedule::kGpu && width >= target.profile.gpu.far_filter_length)
    sweeps[sweeps.size() / 2].cost += target.profile.gpu.far_filter_instructions;
  return one_kernel(choice, matrix.rows(),
                    {fmt::format("convolve_{}", width),
                     fmt::format("Bluestein's convolution, radices {}", fmt::join(factoring->radices, " ")),
                     width, width, width, sweeps});
}

std::optional<Solution> solve(const FilterMatrix& matrix, Choice& choice) {
  const std::optional<Solution> along = solve_rows(choice, matrix);
  const std::optional<Solution> padded = along ? filter_as_matrix(matrix, *along, choice) : std::nullopt;
  if (!padded) return std::nullopt;
  return through_stages(std::make_shared<const Solution>(*padded), [lines = matrix.lines](const Ends& ends) {
    return Ends{{chirped(lines, ends.input.load)}, {chirped(lines, ends.output.store)}};
  });
}

}  // namespace

Candidates list_long_bluestein(const Target& target, const ComplexTask& task) {
  const Lines& lines = task.lines;
  if (!task.allows_several_kernels() || task.avoids_scratch || largest_prime_factor(lines.length) <= 13)
    return {};
  const std::size_t longest = longest_line(target, lines.precision);
  Candidates candidates;
  for (const std::size_t padded : padded_lengths(lines)) {
    const bool has_large_filter =
        padded * complex_bytes(lines.precision) > target.profile.filters.cached_bytes;
    for (std::size_t width = 4; width <= longest && width < padded && padded % width == 0; width *= 2) {
      // Rows do twice the work of columns in one pass, so only long ones are worth trying.
      if (width * 64 < longest && width * width * 4 < padded && padded % (2 * width) == 0) continue;
      candidates.push_back(
          {std::bind_front(solve, FilterMatrix{lines, padded / width, width, has_large_filter}),
           {{"padded", std::to_string(padded)}, {"width", std::to_string(width)}},
           target.is_short_of(lines.bytes()) ? 1 : 0});
    }
  }
  return candidates;
}

}  // namespace clproof::fft
