#include "numbers/host_fft.hpp"

#include <algorithm>
#include <bit>
#include <utility>

#include "numbers/factors.hpp"

namespace clproof::fft {
namespace {

template <class T>
std::vector<ComplexOf<T>> all_roots(std::size_t n) {
  const std::size_t step = std::size_t{1} << (std::bit_width(n) / 2);
  std::vector<HostComplex> fine(step);
  for (std::size_t i = 0; i < step; ++i) fine[i] = unit_root(i, n);
  std::vector<ComplexOf<T>> roots(n);
  HostComplex coarse;
  for (std::size_t i = 0; i < n; ++i) {
    if (i % step == 0) coarse = unit_root(i, n);
    roots[i] = rounded_to<T>(coarse * fine[i % step]);
  }
  return roots;
}

// Adds `count` terms times root `power` to as many sums. Most roots are 1 or -1, which need no product.
template <class T>
void add_turned(ComplexOf<T>* sums, const ComplexOf<T>* terms, std::size_t count,
                const std::vector<ComplexOf<T>>& roots, std::size_t power) {
  for (std::size_t i = 0; i < count; ++i) {
    if (2 * power == roots.size()) {
      sums[i] = sums[i] - terms[i];
    } else {
      sums[i] = sums[i] + (power == 0 ? terms[i] : terms[i] * roots[power]);
    }
  }
}

template <class T>
void transform(std::vector<HostComplex>& values) {
  std::vector<ComplexOf<T>> rounded(values.size());
  std::ranges::transform(values, rounded.begin(), rounded_to<T>);
  const std::vector<ComplexOf<T>> spectrum = HostTransform<T>(values.size())(std::move(rounded));
  const auto length = static_cast<double>(values.size());
  for (std::size_t i = 0; i < values.size(); ++i)
    values[i] = {spectrum[i].re / length, spectrum[i].im / length};
}

}  // namespace

template <class T>
HostTransform<T>::HostTransform(std::size_t length) : roots_(all_roots<T>(length)) {}

// Stockham's algorithm, decimating in frequency by one prime at a time.
template <class T>
std::vector<ComplexOf<T>> HostTransform<T>::operator()(std::vector<ComplexOf<T>> values) const {
  const std::size_t n = roots_.size();
  std::vector<ComplexOf<T>> next(n);
  std::size_t done = 1;
  for (const std::size_t radix : prime_factors(n)) {
    const std::size_t part = n / radix;
    for (std::size_t start = 0; start < part; start += done) {
      for (std::size_t k = 0; k < radix; ++k) {
        ComplexOf<T>* const sums = &next[start * radix + k * done];
        std::copy_n(&values[start], done, sums);
        for (std::size_t j = 1; j < radix; ++j)
          add_turned(sums, &values[start + j * part], done, roots_, j * k % radix * part);
        for (std::size_t i = 0; k != 0 && i < done; ++i) sums[i] = sums[i] * roots_[start * k];
      }
    }
    std::swap(values, next);
    done *= radix;
  }
  return values;
}

template class HostTransform<double>;
template class HostTransform<DoubleDouble>;

std::vector<HostComplex> filter_spectrum(std::vector<HostComplex> filter, Precision precision) {
  if (precision == Precision::kSingle) {
    transform<double>(filter);
  } else {
    transform<DoubleDouble>(filter);
  }
  return filter;
}

}  // namespace clproof::fft
