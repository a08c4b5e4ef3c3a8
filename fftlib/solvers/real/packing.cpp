#include "solvers/real/packing.hpp"

#include "codegen/twiddles.hpp"

namespace clproof::fft {
namespace {

// Job k is for points k and half - k. Of an even half, the last job's two are the same.
Condition is_pair(const Index& k, std::size_t half) {
  return k < (half + 1) / 2;
}

}  // namespace

std::pair<Complex, Complex> untangled(Kernel& kernel, const Complex& low, const Complex& high, const Index& k,
                                      std::size_t length, Direction direction) {
  const Complex sum = low + conj(high);
  const Complex difference = low - conj(high);
  const Complex turned = times_i(difference * twiddle(kernel, k, length, direction, length / 4 + 1));
  if (direction == Direction::kBackward) return {sum + turned, conj(sum - turned)};
  return {(sum - turned) * Real(0.5), conj(sum + turned) * Real(0.5)};
}

Load in_pairs(const Load& real) {
  return [=](Kernel& kernel, const Point& point) {
    return Complex{real(kernel, {point.line, point.index * 2}).re,
                   real(kernel, {point.line, point.index * 2 + 1}).re};
  };
}

Output unpacking(std::size_t length, std::size_t rows, const Store& spectrum) {
  const std::size_t half = length / 2;
  const std::size_t jobs_per_row = half / 2 + 1;
  return {
      .jobs = jobs_per_row * rows, .drain = [=](Kernel& kernel, const Point& job, const Load& get) {
        const Index k = job.index % jobs_per_row;
        const Index row = job.index / jobs_per_row;
        const Index mirror_row = select(equal(row, 0), 0, rows - row, kernel);
        const Complex low = get(kernel, {job.line, row * half + k});
        const Index mirror = select(equal(k, 0), 0, half - k, kernel);
        const Complex high = get(kernel, {job.line, mirror_row * half + kernel.bounded(mirror, half - 1)});
        const std::pair<Complex, Complex> both = untangled(kernel, low, high, k, length, Direction::kForward);
        spectrum(kernel, {job.line, row * (half + 1) + k}, both.first);
        kernel.when(is_pair(k, half), [&] {
          spectrum(kernel, {job.line, mirror_row * (half + 1) + half - k}, both.second);
        });
      }};
}

Input packing(std::size_t length, const Load& spectrum) {
  const std::size_t half = length / 2;
  const auto gather = [=](Kernel& kernel, const Point& job) {
    const Complex low = spectrum(kernel, job);
    const auto mirror = [&] { return std::vector{spectrum(kernel, {job.line, half - job.index})}; };
    return std::vector{low, kernel.values_if(is_pair(job.index, half), mirror)[0]};
  };
  const auto fill = [=](Kernel& kernel, const Point& job, const std::vector<Complex>& both,
                        const Store& put) {
    const Complex& low = both[0];
    const Complex& high = both[1];
    const auto pair = [&] {
      const auto ends = [&] { put(kernel, job, {low.re + high.re, low.re - high.re}); };
      kernel.when(equal(job.index, 0), ends, [&] {
        const auto [near, far] = untangled(kernel, low, high, job.index, length, Direction::kBackward);
        put(kernel, job, near);
        put(kernel, {job.line, half - job.index}, far);
      });
    };
    kernel.when(is_pair(job.index, half), pair, [&] { put(kernel, job, conj(low) * Real(2)); });
  };
  return {.jobs = half / 2 + 1, .gather = gather, .fill = fill};
}

Store from_pairs(const Store& real) {
  return [=](Kernel& kernel, const Point& point, const Complex& value) {
    real(kernel, {point.line, point.index * 2}, {value.re, 0});
    real(kernel, {point.line, point.index * 2 + 1}, {value.im, 0});
  };
}

}  // namespace clproof::fft
