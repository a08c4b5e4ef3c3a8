#include "codegen/butterfly.hpp"

#include <numeric>

#include "numbers/factors.hpp"
#include "numbers/roots.hpp"

namespace clproof::fft {
namespace {

// Points j and n - j share their cosines and sines, and so do results k and n - k.
std::vector<Complex> odd_prime(const std::vector<Complex>& x, Direction direction) {
  const std::size_t n = x.size();
  std::vector<Complex> sums(n / 2 + 1);
  std::vector<Complex> differences(n / 2 + 1);
  std::vector<Complex> result(n, x[0]);
  for (std::size_t j = 1; j <= n / 2; ++j) {
    sums[j] = x[j] + x[n - j];
    differences[j] = x[j] - x[n - j];
    result[0] = result[0] + sums[j];
  }
  // The cosines add up to -1/2, so one sum can be taken off the others at no cost. Constant data then gives
  // exact zeros, which clFFT's own client demands.
  const Complex start = x[0] - sums[1] * Real(0.5);
  for (std::size_t j = 2; j <= n / 2; ++j) sums[j] = sums[j] - sums[1];
  for (std::size_t k = 1; k <= n / 2; ++k) {
    Complex even = start;
    Complex odd;
    for (std::size_t j = 1; j <= n / 2; ++j) {
      const HostComplex root = unit_root(j * k, n, direction);
      if (j > 1) even = even + sums[j] * Real(root.re);
      odd = odd + differences[j] * Real(root.im);
    }
    result[k] = even + times_i(odd);
    result[n - k] = even - times_i(odd);
  }
  return result;
}

// Cooley and Tukey's step, or for coprime factors Good and Thomas's, which needs no twiddles.
std::vector<Complex> composite(const std::vector<Complex>& x, std::size_t outer, Direction direction) {
  const std::size_t n = x.size();
  const std::size_t inner = n / outer;
  const bool coprime = std::gcd(outer, inner) == 1;
  std::vector<std::vector<Complex>> parts;
  for (std::size_t r = 0; r < outer; ++r) {
    std::vector<Complex> part;
    for (std::size_t m = 0; m < inner; ++m) part.push_back(x[(m * outer + r * (coprime ? inner : 1)) % n]);
    parts.push_back(butterfly(part, direction));
  }
  std::vector<Complex> result(n);
  for (std::size_t k = 0; k < inner; ++k) {
    std::vector<Complex> across;
    for (std::size_t r = 0; r < outer; ++r)
      across.push_back(parts[r][k] * unit_root(coprime ? 0 : r * k, n, direction));
    across = butterfly(across, direction);
    for (std::size_t q = 0; q < outer; ++q)
      result[k + q * inner] = across[coprime ? (k + q * inner) % outer : q];
  }
  return result;
}

}  // namespace

std::vector<Complex> butterfly(const std::vector<Complex>& values, Direction direction) {
  const std::size_t n = values.size();
  if (n == 1) return values;
  if (n == 2) return {values[0] + values[1], values[0] - values[1]};
  const std::size_t prime = prime_factors(n).front();
  if (prime == n) return odd_prime(values, direction);
  std::size_t power = prime;
  while (n % (power * prime) == 0) power *= prime;
  if (power < n) return composite(values, power, direction);
  return composite(values, prime == 2 && n > 8 ? 4 : prime, direction);
}

double butterfly_cost(std::size_t radix) {
  double cost = 0;
  for (const std::size_t prime : prime_factors(radix))
    cost += prime == 2 ? 2.5 : static_cast<double>(prime) + 2;
  return cost;
}

}  // namespace clproof::fft
