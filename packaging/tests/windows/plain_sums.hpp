#pragma once

#include <cmath>
#include <complex>
#include <cstddef>
#include <numbers>
#include <vector>

// Transforms as the sums that define them. Nothing here comes from the library.
namespace plain_sums {

using Values = std::vector<std::complex<double>>;

// What input j adds to output k, in a line of n points.
using Weight = std::complex<double> (*)(double j, double k, double n);

inline std::complex<double> forward(double j, double k, double n) {
  return std::polar(1.0, -2 * std::numbers::pi * std::fmod(j * k, n) / n);
}

inline std::complex<double> backward(double j, double k, double n) {
  return std::conj(forward(j, k, n));
}

inline std::complex<double> dct2(double j, double k, double n) {
  return 2 * forward(2 * j + 1, k, 4 * n).real();
}

inline std::complex<double> dct4(double j, double k, double n) {
  return 2 * forward(2 * j + 1, 2 * k + 1, 8 * n).real();
}

inline std::complex<double> dst1(double j, double k, double n) {
  return 2 * backward(j + 1, k + 1, 2 * (n + 1)).imag();
}

// Transforms every line of `length` points that are `stride` apart.
inline Values along(const Values& input, std::size_t length, std::size_t stride, Weight weight) {
  Values output(input.size());
  for (std::size_t i = 0; i < output.size(); ++i) {
    const std::size_t k = i / stride % length;
    for (std::size_t j = 0; j < length; ++j) {
      output[i] += input[i - k * stride + j * stride] *
                   weight(static_cast<double>(j), static_cast<double>(k), static_cast<double>(length));
    }
  }
  return output;
}

inline Values transposed(const Values& input, std::size_t columns) {
  const std::size_t rows = input.size() / columns;
  Values output(input.size());
  for (std::size_t i = 0; i < input.size(); ++i) output[i % columns * rows + i / columns] = input[i];
  return output;
}

inline Values convolved(const Values& signal, const Values& filter) {
  Values output(signal.size());
  for (std::size_t i = 0; i < signal.size(); ++i) {
    for (std::size_t j = 0; j < filter.size(); ++j) output[(i + j) % output.size()] += signal[i] * filter[j];
  }
  return output;
}

}  // namespace plain_sums
