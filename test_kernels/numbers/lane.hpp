#pragma once

#include <cmath>
#include <cstdint>

#include "numbers/interval.hpp"

namespace clproof::kernels {

// One scalar. Its type says which of the two members counts.
struct Lane {
  std::uint64_t bits = 0;
  Interval real;

  Integer integer(Type type) const { return type.wrap(bits); }
};

inline Lane integer_lane(Integer value) {
  return {static_cast<std::uint64_t>(value)};
}

inline Lane real_lane(double value) {
  return {0, {value, value, std::abs(value)}};
}

// For a real type, the value must be small enough to be exact.
inline Lane lane_of(Type type, Integer value) {
  return type.is_real() ? real_lane(static_cast<double>(value)) : integer_lane(type.wrap(value));
}

}  // namespace clproof::kernels
