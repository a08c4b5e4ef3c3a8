#pragma once

#include <cstddef>
#include <stdexcept>

namespace clproof {

// Size arithmetic that throws std::overflow_error instead of wrapping.

inline std::size_t checked_add(std::size_t a, std::size_t b) {
  std::size_t sum = 0;
  if (__builtin_add_overflow(a, b, &sum)) throw std::overflow_error("a size overflows the address space");
  return sum;
}

inline std::size_t checked_mul(std::size_t a, std::size_t b) {
  std::size_t product = 0;
  if (__builtin_mul_overflow(a, b, &product)) throw std::overflow_error("a size overflows the address space");
  return product;
}

constexpr std::size_t ceil_div(std::size_t value, std::size_t divisor) {
  return value / divisor + (value % divisor != 0 ? 1 : 0);
}

inline std::size_t round_up(std::size_t value, std::size_t multiple) {
  return checked_mul(ceil_div(value, multiple), multiple);
}

}  // namespace clproof
