#include <fmt/format.h>
#include <fmt/ranges.h>

#include "solvers/catalog.hpp"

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

// Sweeps along different axes commute. Those down the columns go first and last, where their jobs' points are
// neighbours in global memory.
std::optional<Solution> solve(const Lines& lines, std::size_t width, Choice& choice) {
  const std::size_t n = lines.length;
  const std::size_t height = n / width;
  const std::optional<Factoring> along = choice.pick_radices("rows", lines.precision, width);
  const std::optional<Factoring> down = choice.pick_radices("columns", lines.precision, height);
  if (!along || !down) return std::nullopt;

  std::vector<Sweep> sweeps;
  for (const Sweep& sweep : stockham_sweeps(*down, lines.direction))
    sweeps.push_back(repeated(sweep, width, 1, width));
  auto position = sweeps.begin();
  for (const Sweep& sweep : stockham_sweeps(*along, lines.direction)) {
    position = sweeps.insert(position + 1, repeated(sweep, height, width, 1));
  }
  return one_kernel(choice, lines,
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

}  // namespace

Candidates list_plane(const Target& target, const PlaneTask& task) {
  if (task.is_real || task.depth > 1 || target.schedule != Schedule::kGpu ||
      task.lines.length > longest_line(target, task.lines.precision))
    return {};
  return {{std::bind_front(solve, task.lines, task.width)}};
}

}  // namespace clproof::fft
