#include "math/host_fft.hpp"

#include <bit>
#include <utility>

#include "math/factors.hpp"

namespace clproof::fft {
namespace {

// Without the handling of infinities, which makes the standard product slow.
template <class T>
std::complex<T> product(const std::complex<T>& a, const std::complex<T>& b) {
  return {a.real() * b.real() - a.imag() * b.imag(), a.real() * b.imag() + a.imag() * b.real()};
}

template <class T>
std::vector<std::complex<T>> all_roots(std::size_t n) {
  const std::size_t step = std::size_t{1} << (std::bit_width(n) / 2);
  std::vector<HostComplex> fine(step);
  for (std::size_t i = 0; i < step; ++i) fine[i] = unit_root(i, n);
  std::vector<std::complex<T>> roots(n);
  HostComplex coarse;
  for (std::size_t i = 0; i < n; ++i) {
    if (i % step == 0) coarse = unit_root(i, n);
    roots[i] = std::complex<T>(product(coarse, fine[i % step]));
  }
  return roots;
}

// Stockham's algorithm, decimating in frequency by one prime at a time.
template <class T>
void transform(std::vector<HostComplex>& values) {
  const std::size_t n = values.size();
  const std::vector<std::complex<T>> roots = all_roots<T>(n);
  std::vector<std::complex<T>> from(values.begin(), values.end());
  std::vector<std::complex<T>> to(n);
  std::size_t run = 1;
  for (const std::size_t radix : prime_factors(n)) {
    const std::size_t part = n / radix;
    for (std::size_t start = 0; start < part; start += run) {
      for (std::size_t k = 0; k < radix; ++k) {
        std::complex<T>* const sums = &to[start * radix + k * run];
        std::copy_n(&from[start], run, sums);
        for (std::size_t j = 1; j < radix; ++j) {
          const std::complex<T> root = roots[j * k % radix * part];
          for (std::size_t i = 0; i < run; ++i) sums[i] += product(from[start + j * part + i], root);
        }
        for (std::size_t i = 0; k != 0 && i < run; ++i) sums[i] = product(sums[i], roots[start * k]);
      }
    }
    std::swap(from, to);
    run *= radix;
  }
  for (std::size_t i = 0; i < n; ++i) values[i] = from[i] / static_cast<T>(n);
}

}  // namespace

std::vector<HostComplex> filter_spectrum(std::vector<HostComplex> filter, Precision precision) {
  if (precision == Precision::kSingle) {
    transform<double>(filter);
  } else {
    transform<long double>(filter);
  }
  return filter;
}

}  // namespace clproof::fft
