#include "numbers/factors.hpp"

#include <algorithm>
#include <cstdint>

namespace clproof::fft {

std::vector<std::size_t> prime_factors(std::size_t n) {
  std::vector<std::size_t> factors;
  for (std::size_t trial = 2; trial <= n / trial; trial += trial == 2 ? 1 : 2) {
    for (; n % trial == 0; n /= trial) factors.push_back(trial);
  }
  if (n > 1) factors.push_back(n);
  return factors;
}

std::size_t largest_prime_factor(std::size_t n) {
  return n == 1 ? 1 : prime_factors(n).back();
}

std::vector<std::size_t> divisors(std::size_t n) {
  std::vector<std::size_t> all{1};
  std::size_t previous = 0;
  std::size_t each = 0;  // how many divisors each power of the current prime adds
  for (const std::size_t prime : prime_factors(n)) {
    if (prime != previous) each = all.size();
    previous = prime;
    for (std::size_t i = 0; i < each; ++i) all.push_back(all[all.size() - each] * prime);
  }
  std::ranges::sort(all);
  return all;
}

std::vector<std::size_t> smooth_numbers(std::size_t least, std::size_t most, std::size_t largest_prime) {
  std::vector<std::size_t> all{1};
  for (std::size_t prime = 2; prime <= largest_prime; ++prime) {
    if (largest_prime_factor(prime) != prime) continue;
    for (std::size_t i = 0; i < all.size(); ++i) {
      if (all[i] <= most / prime) all.push_back(all[i] * prime);
    }
  }
  std::erase_if(all, [least](std::size_t n) { return n < least; });
  std::ranges::sort(all);
  return all;
}

std::size_t multiply_mod(std::size_t a, std::size_t b, std::size_t modulus) {
  if (std::max(a, b) <= UINT32_MAX) return static_cast<std::size_t>(std::uint64_t{a} * b % modulus);
  // Standard C++ has no integer for the whole product, so it is summed from doublings.
  const auto add = [modulus](std::size_t x, std::size_t y) {
    return x >= modulus - y ? x - (modulus - y) : x + y;
  };
  std::size_t product = 0;
  for (a %= modulus; b != 0; b /= 2) {
    if (b % 2 == 1) product = add(product, a);
    a = add(a, a);
  }
  return product;
}

std::size_t power_mod(std::size_t base, std::size_t exponent, std::size_t modulus) {
  std::size_t power = 1;
  for (; exponent != 0; exponent /= 2) {
    if (exponent % 2 == 1) power = multiply_mod(power, base, modulus);
    base = multiply_mod(base, base, modulus);
  }
  return power;
}

std::size_t primitive_root(std::size_t prime) {
  const std::vector<std::size_t> factors = prime_factors(prime - 1);
  for (std::size_t root = 1;; ++root) {
    const auto cycles_early = [&](std::size_t factor) {
      return power_mod(root, (prime - 1) / factor, prime) == 1;
    };
    if (std::ranges::none_of(factors, cycles_early)) return root;
  }
}

}  // namespace clproof::fft
