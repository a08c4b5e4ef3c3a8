#include "plan/real_lines.hpp"

#include "codegen/twiddles.hpp"

// An even length N is a complex transform Z of length N/2 over pairs of points. Z[k] and Z[N/2 - k] together
// give points k and N/2 - k of the spectrum, and the other way round. An odd length is a complex transform of
// its own length that uses half of the spectrum.
namespace clproof::fft {
namespace {

// Job k is for points k and half - k. Of an even half, the last job's two are the same.
Condition is_pair(const Index& k, std::size_t half) {
  return k < (half + 1) / 2;
}

Input packing(std::size_t length, const Load& spectrum) {
  const std::size_t half = length / 2;
  return {.jobs = half / 2 + 1, .fill = [=](Kernel& kernel, const Point& job, const Store& put) {
            const Complex low = spectrum(kernel, job);
            const auto pair = [&] {
              const Point mirror{job.line, half - job.index};
              const Complex high = spectrum(kernel, mirror);
              kernel.when(
                  equal(job.index, 0),
                  [&] {
                    put(kernel, job, {low.re + high.re, low.re - high.re});
                  },
                  [&] {
                    const auto [near, far] =
                        untangled(kernel, low, high, job.index, length, Direction::kBackward);
                    put(kernel, job, near);
                    put(kernel, mirror, far);
                  });
            };
            kernel.when(is_pair(job.index, half), pair, [&] { put(kernel, job, conj(low) * Real(2)); });
          }};
}

// Point k and its mirror, which is left out, add up to twice the real part of what point k gives.
Load doubled_half(std::size_t length, const Load& spectrum) {
  return [=](Kernel& kernel, const Point& point) {
    const Condition exists = point.index <= length / 2;
    if (exists.never()) return Complex{};
    const Complex value = kernel.values_if(exists, [&] { return std::vector{spectrum(kernel, point)}; })[0];
    const Complex mirror = kernel.values_if(!equal(point.index, 0), [&] { return std::vector{value}; })[0];
    return Complex{value.re + mirror.re, mirror.im * Real(2)};
  };
}

}  // namespace

Lines complex_lines(Lines lines, Direction direction) {
  lines.has_half_spectrum = lines.length % 2 == 1;
  if (!lines.has_half_spectrum) lines.length /= 2;
  lines.direction = direction;
  return lines;
}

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

void add_real_to_hermitian(Recipe& recipe, const Target& target, const Lines& lines, const Load& real,
                           const Store& spectrum, const Load& pairs) {
  const std::size_t length = lines.length;
  const Lines complex = complex_lines(lines, Direction::kForward);
  if (length % 2 == 1) {
    const Load load = [=](Kernel& kernel, const Point& point) { return Complex{real(kernel, point).re, 0}; };
    const Store lower_half = [=](Kernel& kernel, const Point& point, const Complex& value) {
      kernel.when(point.index <= length / 2, [&] { spectrum(kernel, point, value); });
    };
    return add_fft(recipe, target, complex, {load}, {lower_half});
  }
  add_fft(recipe, target, complex, {pairs ? pairs : in_pairs(real)}, unpacking(length, 1, spectrum));
}

void add_hermitian_to_real(Recipe& recipe, const Target& target, const Lines& lines, const Load& spectrum,
                           const Store& real, const Store& pairs) {
  const Lines complex = complex_lines(lines, Direction::kBackward);
  if (lines.length % 2 == 1) {
    const Store store = [=](Kernel& kernel, const Point& point, const Complex& value) {
      real(kernel, point, {value.re, 0});
    };
    return add_fft(recipe, target, complex, {doubled_half(lines.length, spectrum)}, {store});
  }
  const Store two_stores = [=](Kernel& kernel, const Point& point, const Complex& value) {
    real(kernel, {point.line, point.index * 2}, {value.re, 0});
    real(kernel, {point.line, point.index * 2 + 1}, {value.im, 0});
  };
  add_fft(recipe, target, complex, packing(lines.length, spectrum), {pairs ? pairs : two_stores});
}

}  // namespace clproof::fft
