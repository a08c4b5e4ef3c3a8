#include <fmt/format.h>

#include "schedule/tile.hpp"
#include "solvers/solver.hpp"

namespace clproof::fft {
namespace {

// A sweep over one line, repeated for `count` lines of a matrix. Neighbouring jobs take neighbouring lines.
Sweep repeated(const Sweep& sweep, std::size_t count, std::size_t line_stride, std::size_t point_stride) {
  const auto in_matrix = [=](const Point& job) -> PointMap {
    return [=, start = job.index % count * line_stride](const Point& point) {
      return Point{point.line, start + point.index * point_stride};
    };
  };
  return {sweep.jobs * count, sweep.width, sweep.cost,
          [=](Kernel& kernel, const Point& job, const LineReader& line) {
            const Load get = reindexed(line.get, in_matrix(job));
            return sweep.compute(kernel, {job.line, job.index / count}, {get, line.per_line});
          },
          [=](Kernel& kernel, const Point& job, const std::vector<Complex>& values, const Store& put) {
            const Store put_in_matrix = reindexed(put, in_matrix(job));
            sweep.write(kernel, {job.line, job.index / count}, values, put_in_matrix);
          }};
}

}  // namespace

// Sweeps along different axes commute. Those down the columns go first and last, where their jobs' points are
// neighbours in global memory.
std::optional<Solution> solve_plane(Planner& planner, const Lines& lines, std::size_t width) {
  const std::size_t n = lines.length;
  if (planner.target().schedule != Schedule::kGpu || n > longest_line(planner.target(), lines.precision))
    return std::nullopt;
  const std::size_t height = n / width;
  const std::optional<Factoring>& along = planner.factoring(lines.precision, width);
  const std::optional<Factoring>& down = planner.factoring(lines.precision, height);
  if (!along || !down) return std::nullopt;

  std::vector<Sweep> sweeps;
  for (const Sweep& sweep : stockham_sweeps(*down, lines.direction))
    sweeps.push_back(repeated(sweep, width, 1, width));
  auto position = sweeps.begin();
  for (const Sweep& sweep : stockham_sweeps(*along, lines.direction)) {
    position = sweeps.insert(position + 1, repeated(sweep, height, width, 1));
  }
  return planner.one_kernel("plane", lines,
                            {.name = fmt::format("fft_{}x{}", width, height),
                             .description = fmt::format("radices {} by {}", fmt::join(along->radices, " "),
                                                        fmt::join(down->radices, " ")),
                             .inputs = n,
                             .outputs = n,
                             .slots = n,
                             .sweeps = sweeps,
                             .row_length = width,
                             .scatters_output = down->radices.size() == 1 || width < 8});
}

}  // namespace clproof::fft
