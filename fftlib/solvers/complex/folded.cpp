#include <fmt/format.h>
#include <fmt/ranges.h>

#include "codegen/butterfly.hpp"
#include "codegen/lanes.hpp"
#include "solvers/catalog.hpp"
#include "solvers/complex/sublines.hpp"

// For the CPU schedule: one row fills all L lanes, so that a tile takes an L-th of the cache, and a single
// row is vectorised too. A row of L * M points is a matrix of L rows. The first sweep transforms its columns,
// L neighbours at a time, and transposes each such square. Lane k then holds the k-th result of every column.
// These M values are turned by w^(k * column), and their transform gives the points k, k + L ... of the
// result, which are neighbours of those in the next lane. This is Bailey's four-step algorithm ("FFTs in
// external or hierarchical memory", 1990).
namespace clproof::fft {
namespace {

struct Fold {
  Lines lines;
  std::size_t lanes;  // L

  std::size_t width() const { return lines.length / lanes; }
  std::size_t squares() const { return ceil_div(width(), lanes); }
  Sublines sublines() const { return {1, lanes}; }

  Sweep down_columns() const {
    const auto compute = [*this](Kernel& kernel, const Point& job, const LineReader& line) {
      std::vector<Complex> rows;
      for (std::size_t i = 0; i < lanes; ++i)
        rows.push_back(line.get(kernel, {job.line, job.index * lanes + i}));
      return transposed(kernel, butterfly(rows, lines.direction));
    };
    const auto write = [](Kernel& kernel, const Point& job, const std::vector<Complex>& values,
                          const Store& put) {
      for (std::size_t i = 0; i < values.size(); ++i)
        put(kernel, {job.line, job.index * values.size() + i}, values[i]);
    };
    return {squares(), lanes, butterfly_cost(lanes), compute, write};
  }

  Load twiddled(const Load& get) const {
    const Table table = complex_table(
        fmt::format("{} folded in {}", lines.length, lanes), lines.precision, lines.length,
        [n = lines.length, lanes = lanes](std::size_t i) { return unit_root(i / lanes * (i % lanes), n); });
    return then(get, [=, *this](Kernel& kernel, const Point& point, const Complex& value) {
      const Index place = point.index * lanes + sublines().part(point.line);
      return value * directed(kernel.table(table).read(place), lines.direction);
    });
  }

  // The input in the order of the first sweep: square by square, and in each row by row. The last square is
  // filled up with zeros.
  Load by_squares(const Load& load) const {
    return [=, *this](Kernel& kernel, const Point& point) {
      const Index line = sublines().whole(point.line);
      const Index square = point.index / lanes;
      const Index row = point.index % lanes;
      const Load of_row = [&](Kernel&, const Point& column) {
        return kernel.values_if(column.index < width(), [&] {
          return std::vector{load(kernel, {line, row * width() + kernel.bounded(column.index, width() - 1)})};
        })[0];
      };
      return parting_lanes_at(width(), of_row)(kernel, {line, square * lanes + sublines().part(point.line)});
    };
  }
};

std::optional<Solution> solve(const Fold& fold, Choice& choice) {
  const Lines& lines = fold.lines;
  const std::optional<Factoring> factoring = choice.pick_radices("radices", lines.precision, fold.width());
  if (!factoring) return std::nullopt;
  std::vector<Sweep> sweeps = stockham_sweeps(*factoring, lines.direction);
  sweeps.front() = getting_through(sweeps.front(), std::bind_front(&Fold::twiddled, fold));
  sweeps.front().cost += kTwiddleCost;
  sweeps.insert(sweeps.begin(), fold.down_columns());
  // The profile's figure is about half shuffles, and half the access that the model counts anyway.
  sweeps.front().cost += choice.target().profile.cpu.transpose_instructions / 2;

  const std::size_t slots = fold.squares() * fold.lanes;
  const std::optional<Solution> kernel = one_kernel(
      choice,
      {fold.width(), checked_mul(lines.count, fold.lanes), lines.precision, lines.direction, fold.lanes,
       fold.lanes},
      {.name = fmt::format("fft_{}", lines.length),
       .description = fmt::format("the lanes of one row, radices {}", fmt::join(factoring->radices, " ")),
       .inputs = slots,
       .outputs = fold.width(),
       .slots = slots,
       .sweeps = sweeps,
       .lanes = fold.lanes});
  if (!kernel) return std::nullopt;
  return through_stages(std::make_shared<const Solution>(*kernel), [fold](const Ends& ends) {
    return Ends{{fold.by_squares(ends.input.load)},
                {reindexed(ends.output.store, fold.sublines().interleaved())}};
  });
}

}  // namespace

Candidates list_folded(const Target& target, const ComplexTask& task) {
  const Lines& lines = task.lines;
  if (target.schedule != Schedule::kCpu || task.input_has_jobs || task.output_has_jobs ||
      lines.input_interleave != 1 || lines.output_interleave != 1)
    return {};
  // The twiddles take as much memory as a line.
  if (target.no_scratch && lines.length * complex_bytes(lines.precision) > no_scratch_allowance(0) / 8)
    return {};
  Candidates candidates;
  for (std::size_t lanes = 2; lanes * scalar_bytes(lines.precision) <= target.vector_bytes; lanes *= 2) {
    if (lines.length % lanes != 0 || lines.length < lanes * lanes) break;
    candidates.push_back({std::bind_front(solve, Fold{lines, lanes}), {{"lanes", std::to_string(lanes)}}});
  }
  return candidates;
}

}  // namespace clproof::fft
