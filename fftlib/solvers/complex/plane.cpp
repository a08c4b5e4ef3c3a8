#include <fmt/format.h>
#include <fmt/ranges.h>

#include <algorithm>

#include "solvers/catalog.hpp"

namespace clproof::fft {
namespace {

// From here on, a row keeps a sub-group busy by itself.
constexpr std::size_t kWideRow = 512;

struct Repetition {
  std::size_t count;
  std::size_t line_stride;
  std::size_t point_stride;
  bool goes_along = false;  // neighbouring jobs take one line, and not neighbouring lines
};

// A sweep over one line, repeated for the rows or the columns of a matrix.
Sweep repeated(const Sweep& sweep, const Repetition& how) {
  const auto own_job = [how, jobs = sweep.jobs](const Point& job) {
    return Point{job.line, how.goes_along ? job.index % jobs : job.index / how.count};
  };
  const auto in_matrix = [how, jobs = sweep.jobs](const Point& job) -> PointMap {
    const Index start = (how.goes_along ? job.index / jobs : job.index % how.count) * how.line_stride;
    return [=](const Point& point) { return Point{point.line, start + point.index * how.point_stride}; };
  };
  return {sweep.jobs * how.count,
          sweep.width,
          sweep.cost,
          [=](Kernel& kernel, const Point& job, const LineReader& line) {
            const Load get = reindexed(line.get, in_matrix(job));
            return sweep.compute(kernel, own_job(job), {get, line.per_line});
          },
          [=](Kernel& kernel, const Point& job, const std::vector<Complex>& values, const Store& put) {
            const Store put_in_matrix = reindexed(put, in_matrix(job));
            sweep.write(kernel, own_job(job), values, put_in_matrix);
          },
          how.goes_along ? sweep.puts : Runs{},
          [=](const Point& job) {
            const PointMap map = in_matrix(job);
            std::vector<Point> points = sweep.gets(own_job(job));
            std::ranges::transform(points, points.begin(), map);
            return points;
          }};
}

// Sweeps along different axes commute. Those down the columns go first and last, where their jobs' points are
// neighbours in global memory. If there is only one, the last goes along a wide row.
std::optional<Solution> solve(const PlaneTask& task, Choice& choice) {
  const Lines& lines = task.lines;
  const std::size_t n = lines.length;
  const std::size_t width = task.width;
  const std::size_t height = n / width;
  const std::optional<Factoring> along = choice.pick_radices("rows", lines.precision, width);
  const std::optional<Factoring> down = choice.pick_radices("columns", lines.precision, height);
  if (!along || !down) return std::nullopt;

  const bool goes_along = down->radices.size() == 1 && width >= kWideRow;
  std::vector<Sweep> sweeps;
  for (const Sweep& sweep : stockham_sweeps(*down, lines.direction))
    sweeps.push_back(repeated(sweep, {width, 1, width}));
  auto position = sweeps.begin();
  for (const Sweep& sweep : stockham_sweeps(*along, lines.direction))
    position = sweeps.insert(position + 1, repeated(sweep, {height, width, 1, goes_along}));
  // Where lines are interleaved, neighbouring work-items take neighbouring matrices.
  const bool crosses_rows = !goes_along && lines.output_interleave == 1;
  return one_kernel(choice, lines,
                    {.name = fmt::format("fft_{}x{}", width, height),
                     .description = fmt::format("radices {} by {}", fmt::join(along->radices, " "),
                                                fmt::join(down->radices, " ")),
                     .inputs = n,
                     .outputs = n,
                     .slots = n,
                     .sweeps = sweeps,
                     .row_length = crosses_rows ? width : 0,
                     .scatters_output = crosses_rows && (down->radices.size() == 1 || width < 8),
                     .has_known_ends = !task.output_has_jobs});
}

}  // namespace

Candidates list_plane(const Target& target, const PlaneTask& task) {
  if (task.is_real || task.depth > 1 || target.schedule != Schedule::kGpu ||
      task.lines.length > longest_line_in_parts(target, task.lines.precision))
    return {};
  return {{std::bind_front(solve, task)}};
}

}  // namespace clproof::fft
