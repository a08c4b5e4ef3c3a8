#pragma once

#include <cstddef>

namespace clproof::fft_checks {

// Whether a length above 0 has no prime factor above 13.
constexpr bool is_smooth(std::size_t length) {
  for (std::size_t factor = 2; factor <= 13; ++factor) {
    while (length % factor == 0) length /= factor;
  }
  return length == 1;
}

constexpr bool is_prime(std::size_t length) {
  for (std::size_t factor = 2; factor * factor <= length; ++factor) {
    if (length % factor == 0) return false;
  }
  return length > 1;
}

}  // namespace clproof::fft_checks
