#include "codegen/stockham.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <numeric>

#include "codegen/butterfly.hpp"
#include "codegen/twiddles.hpp"

namespace clproof::fft {
namespace {

// One radix r of Stockham's algorithm (Van Loan, "Computational Frameworks for the Fast Fourier Transform",
// section 1.7). Before it, the line is made of transforms of length `done`. Job j takes point j % done of r
// of them, turns the i-th by w^(i * (j % done)) with w = unit_root(1, r * done), and its butterfly gives r
// points, `done` apart, of a transform of length r * done. Each sweep writes in order, so no digits need
// reversing.
struct RadixSweep {
  std::size_t radix;
  std::size_t done;
  std::size_t jobs;
  Direction direction;
  bool derives_twiddles;

  // With i = a * step + b, w^(i * column) = w^(a * step * column) * w^(b * column). A row for each a and each
  // b makes about 2 sqrt(r) loads in place of r - 1. No root is more than one product from the table, so the
  // error does not grow with r, as it would in a recurrence.
  std::size_t coarse_step() const {
    if (!derives_twiddles || radix < 8) return radix;
    return radix < 25 ? 4 : 6;
  }

  Table twiddle_table(Precision precision) const {
    const std::size_t step = coarse_step();
    const std::size_t rows = step - 1 + (radix - 1) / step;
    return complex_table(fmt::format("radix {} after {} in steps of {}", radix, done, step), precision,
                         rows * done, [step, n = radix * done, columns = done](std::size_t i) {
                           const std::size_t row = i / columns + 1;
                           return unit_root((row < step ? row : (row - step + 1) * step) * (i % columns), n);
                         });
  }

  void apply_twiddles(Kernel& kernel, const Index& job, std::vector<Complex>& values) const {
    const Array table = kernel.table(twiddle_table(kernel.precision()));
    const Index column = job % done;
    const std::size_t step = coarse_step();
    const auto row = [&](std::size_t number) { return table.read(column + (number - 1) * done); };
    for (std::size_t i = 1; i < radix; ++i) {
      const Complex fine = i % step == 0 ? Complex{1, 0} : row(i % step);
      const Complex root = i < step ? fine : fine * row(step - 1 + i / step);
      values[i] = values[i] * directed(root, direction);
    }
  }

  std::vector<Point> gets(const Point& job) const {
    std::vector<Point> points;
    for (std::size_t i = 0; i < radix; ++i) points.push_back({job.line, job.index + i * jobs});
    return points;
  }

  std::vector<Complex> compute(Kernel& kernel, const Point& job, const LineReader& line) const {
    std::vector<Complex> values;
    for (const Point& point : gets(job)) values.push_back(line.get(kernel, point));
    if (done > 1) apply_twiddles(kernel, job.index, values);
    return butterfly(values, direction);
  }

  void write(Kernel& kernel, const Point& job, const std::vector<Complex>& values, const Store& put) const {
    const Index block = job.index / done;
    const Index first = block * (done * radix) + job.index % done;
    for (std::size_t i = 0; i < radix; ++i) put(kernel, {job.line, first + i * done}, values[i]);
  }
};

}  // namespace

std::vector<Sweep> stockham_sweeps(const Factoring& factoring, Direction direction) {
  const std::size_t length =
      std::accumulate(factoring.radices.begin(), factoring.radices.end(), std::size_t{1}, std::multiplies());
  std::vector<Sweep> sweeps;
  std::size_t done = 1;
  for (const std::size_t radix : factoring.radices) {
    const RadixSweep own{radix, done, length / radix, direction, factoring.derives_twiddles};
    sweeps.push_back({own.jobs,
                      radix,
                      butterfly_cost(radix) + (done > 1 ? kTwiddleCost : 0),
                      std::bind_front(&RadixSweep::compute, own),
                      std::bind_front(&RadixSweep::write, own),
                      {done, done * radix},
                      std::bind_front(&RadixSweep::gets, own)});
    done *= radix;
  }
  return sweeps;
}

std::vector<Sweep> convolution_sweeps(const Factoring& factoring, const SpectrumMap& map) {
  Factoring reversed = factoring;
  std::ranges::reverse(reversed.radices);
  std::vector<Sweep> sweeps = stockham_sweeps(factoring, Direction::kForward);
  const std::vector<Sweep> backward = stockham_sweeps(reversed, Direction::kBackward);

  // A job of the last forward sweep gives exactly the points that the first backward sweep's job takes.
  Sweep& middle = sweeps.back();
  middle.cost += backward.front().cost + kTwiddleCost;
  middle.write = backward.front().write;
  middle.puts = backward.front().puts;
  middle.compute = [forward = middle, map](Kernel& kernel, const Point& job, const LineReader& line) {
    std::vector<Complex> values = forward.compute(kernel, job, line);
    map(kernel, job, forward.jobs, line, values);
    const auto own_end = values.begin() + static_cast<std::ptrdiff_t>(forward.width);
    std::ranges::copy(butterfly({values.begin(), own_end}, Direction::kBackward), values.begin());
    return values;
  };
  sweeps.insert(sweeps.end(), backward.begin() + 1, backward.end());
  return sweeps;
}

SpectrumMap filtering(const Load& spectrum) {
  return [spectrum](Kernel& kernel, const Point& job, std::size_t jobs, const LineReader& line,
                    std::vector<Complex>& values) {
    for (std::size_t i = 0; i < values.size(); ++i) {
      values[i] = values[i] * line.per_line(kernel, {job.line, job.index + i * jobs}, spectrum);
    }
  };
}

}  // namespace clproof::fft
