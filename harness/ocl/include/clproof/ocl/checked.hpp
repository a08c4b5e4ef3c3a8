#pragma once

#include <cstddef>
#include <cstdint>
#include <stdexcept>

namespace clproof {

// Size arithmetic that throws std::overflow_error instead of wrapping.

inline std::size_t checked_add(std::size_t a, std::size_t b) {
  if (a > SIZE_MAX - b) throw std::overflow_error("a size overflows the address space");
  return a + b;
}

inline std::size_t checked_mul(std::size_t a, std::size_t b) {
  if (b != 0 && a > SIZE_MAX / b) throw std::overflow_error("a size overflows the address space");
  return a * b;
}

constexpr std::size_t ceil_div(std::size_t value, std::size_t divisor) {
  return value / divisor + (value % divisor != 0 ? 1 : 0);
}

inline std::size_t round_up(std::size_t value, std::size_t multiple) {
  return checked_mul(ceil_div(value, multiple), multiple);
}

}  // namespace clproof
