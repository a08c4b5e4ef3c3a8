#pragma once

#include <cstddef>
#include <vector>

namespace clproof::fft {

// Ascending, with repeats. Empty for 1.
std::vector<std::size_t> prime_factors(std::size_t n);

// 1 for 1.
std::size_t largest_prime_factor(std::size_t n);

// Ascending, with 1 and n.
std::vector<std::size_t> divisors(std::size_t n);

// The numbers from `least` to `most` with no prime factor above `largest_prime`, ascending.
std::vector<std::size_t> smooth_numbers(std::size_t least, std::size_t most, std::size_t largest_prime);

std::size_t multiply_mod(std::size_t a, std::size_t b, std::size_t modulus);
std::size_t power_mod(std::size_t base, std::size_t exponent, std::size_t modulus);

// The least number whose powers are all the non-zero residues.
std::size_t primitive_root(std::size_t prime);

}  // namespace clproof::fft
