#include <algorithm>
#include <array>

#include "solvers/catalog.hpp"

// Real transforms of an odd length at half the cost: two real lines a and b are the parts of one complex
// line. From its spectrum Z,
//
//   A[k] = (Z[k] + conj Z[N - k]) / 2   and   B[k] = (Z[k] - conj Z[N - k]) / 2i.
//
// Lines are paired within each `rows` consecutive ones, and share their rounding errors.
namespace clproof::fft {
namespace {

// A point of a complex line in the two real lines that it stands for. Of odd rows, the last has no second.
struct Pair {
  Pair(const Point& point, std::size_t rows) {
    first = {point.line * 2, point.index};
    if (rows % 2 == 1) {
      const Index row = point.line % ceil_div(rows, 2) * 2;
      first.line = point.line / ceil_div(rows, 2) * rows + row;
      has_second = row + 1 < rows;
    }
    second = {first.line + 1, point.index};
  }

  std::vector<Complex> load(Kernel& kernel, const Load& stage) const {
    return {stage(kernel, first),
            kernel.values_if(has_second, [&] { return std::vector{stage(kernel, second)}; })[0]};
  }

  void store(Kernel& kernel, const Store& stage, const std::array<Complex, 2>& values) const {
    stage(kernel, first, values[0]);
    kernel.when(has_second, [&] { stage(kernel, second, values[1]); });
  }

  Point first;
  Point second;
  Condition has_second;
};

Ends forward(std::size_t length, std::size_t rows, const Ends& ends) {
  const Load& real = ends.input.load;
  const Store& spectrum = ends.output.store;
  const Load load = [=](Kernel& kernel, const Point& point) {
    const std::vector<Complex> both = Pair(point, rows).load(kernel, real);
    return Complex{both[0].re, both[1].re};
  };
  const auto separate = [=](Kernel& kernel, const Point& job, const Load& get) {
    const Complex low = get(kernel, job);
    const Complex high =
        conj(get(kernel, {job.line, select(equal(job.index, 0), 0, length - job.index, kernel)}));
    Pair(job, rows).store(kernel, spectrum, {(low + high) * Real(0.5), times_i(high - low) * Real(0.5)});
  };
  return {{load}, {.jobs = length / 2 + 1, .drain = separate}};
}

Ends backward(std::size_t length, std::size_t rows, const Ends& ends) {
  const Load& spectrum = ends.input.load;
  const Store& real = ends.output.store;
  const auto gather = [=](Kernel& kernel, const Point& job) {
    return Pair(job, rows).load(kernel, spectrum);
  };
  const auto combine = [=](Kernel& kernel, const Point& job, const std::vector<Complex>& both,
                           const Store& put) {
    kernel.when(
        equal(job.index, 0),
        [&] {
          put(kernel, job, {both[0].re, both[1].re});
        },
        [&] {
          put(kernel, job, both[0] + times_i(both[1]));
          put(kernel, {job.line, length - job.index}, conj(both[0] - times_i(both[1])));
        });
  };
  const Store store = [=](Kernel& kernel, const Point& point, const Complex& value) {
    Pair(point, rows).store(kernel, real, {Complex{value.re, 0}, Complex{value.im, 0}});
  };
  return {{.jobs = length / 2 + 1, .gather = gather, .fill = combine}, {store}};
}

}  // namespace

Candidates list_real_pairs(const Target& target, const RealTask& task) {
  const Lines& lines = task.lines;
  const std::size_t rows = task.related_lines;
  // On a GPU the lines may also be the columns of a matrix, of which neighbours are paired.
  const std::size_t interleave = std::max(lines.input_interleave, lines.output_interleave);
  const bool is_of_columns = interleave == rows && target.schedule == Schedule::kGpu;
  if (lines.length % 2 == 0 || rows == 1 || (interleave > 1 && !is_of_columns)) return {};
  const bool is_forward = lines.direction == Direction::kForward;
  const ComplexTask pairs{
      .lines = {lines.length, lines.count / rows * ceil_div(rows, 2), lines.precision, lines.direction,
                ceil_div(lines.input_interleave, 2), ceil_div(lines.output_interleave, 2)},
      .input_has_jobs = !is_forward,
      .output_has_jobs = is_forward};
  return {{[=](Choice& choice) {
    return through_stages(choice.part(pairs),
                          std::bind_front(is_forward ? forward : backward, lines.length, rows));
  }}};
}

}  // namespace clproof::fft
