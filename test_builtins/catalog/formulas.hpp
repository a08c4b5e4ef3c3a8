#pragma once

#include <algorithm>
#include <cmath>
#include <limits>
#include <numbers>
#include <utility>

// Fast references that the C library lacks. `Wide` is double for half and float, and long double for double.
namespace clproof::builtins::formulas {

template <class Wide>
constexpr Wide kPi = std::numbers::pi_v<Wide>;
template <class Wide>
constexpr Wide kNan = std::numeric_limits<Wide>::quiet_NaN();

// |x| as a whole number of half turns and a rest in [-1/2, 1/2], without error.
template <class Wide>
struct HalfTurns {
  explicit HalfTurns(Wide x) {
    const Wide size = std::min(std::fabs(x), Wide{0x1p60});
    const Wide whole = std::rint(size);
    rest = size - whole;
    sign = std::rint(whole / 2) * 2 == whole ? 1 : -1;
  }

  Wide rest;
  Wide sign;  // -1 after an odd number
};

template <class Wide>
Wide sinpi(Wide x) {
  if (!std::isfinite(x)) return kNan<Wide>;
  const HalfTurns turns(x);
  return std::copysign(Wide{1}, x) * (turns.rest == 0 ? 0 : turns.sign * std::sin(kPi<Wide> * turns.rest));
}

template <class Wide>
Wide cospi(Wide x) {
  if (!std::isfinite(x)) return kNan<Wide>;
  const HalfTurns turns(x);
  const Wide complement = Wide{0.5} - std::fabs(turns.rest);
  return complement == 0 ? 0 : turns.sign * std::sin(kPi<Wide> * complement);
}

// The quotient has the prescribed signs at the zeros and the poles.
template <class Wide>
Wide tanpi(Wide x) {
  return sinpi(x) / cospi(x);
}

inline double exp10(double x) {
  return ::exp10(x);
}
inline long double exp10(long double x) {
  return ::exp10l(x);
}

// The logarithm and the sign. std::lgamma would write a global.
inline std::pair<double, int> lgamma(double x) {
  int sign = 0;
  const double logarithm = ::lgamma_r(x, &sign);
  return {logarithm, sign};
}
inline std::pair<long double, int> lgamma(long double x) {
  int sign = 0;
  const long double logarithm = ::lgammal_r(x, &sign);
  return {logarithm, sign};
}

template <class Wide>
Wide powr(Wide x, Wide y) {
  const bool is_indeterminate = (y == 0 && (x == 0 || std::isinf(x))) || (x == 1 && std::isinf(y));
  return x < 0 || std::isnan(x) || std::isnan(y) || is_indeterminate ? kNan<Wide> : std::pow(std::fabs(x), y);
}

template <class Wide>
Wide rootn(Wide x, Wide n) {
  const bool is_odd = static_cast<long>(n) % 2 != 0;
  if (n == 0 || (x < 0 && !is_odd)) return kNan<Wide>;
  const Wide size = std::fabs(x);
  const Wide exponent = 1 / n;
  Wide root = std::pow(size, exponent);
  // The rounding error of 1/n grows with the logarithm of x.
  if (size != 0 && std::isfinite(size)) root += root * (std::fma(-exponent, n, Wide{1}) / n * std::log(size));
  return is_odd ? std::copysign(root, x) : root;
}

// Beyond these ends nothing changes for the type under test, and within them the result is exact.
template <class Wide>
Wide ldexp(Wide x, Wide n) {
  constexpr Wide kEnd = std::numeric_limits<Wide>::max_exponent * Wide{0.5};
  return std::ldexp(x, static_cast<int>(std::clamp(n, -kEnd, kEnd)));
}

// The C library promises three bits of the quotient, and OpenCL seven.
template <class Wide>
std::pair<Wide, Wide> remquo(Wide x, Wide y) {
  if (!std::isfinite(x) || std::isnan(y) || y == 0) return {kNan<Wide>, 0};
  if (std::isinf(y)) return {x, 0};
  const Wide divisor = std::fabs(y);
  const Wide reduced = std::fmod(std::fabs(x), 128 * divisor);
  const Wide rest = std::remainder(reduced, divisor);
  const Wide quotient = std::fmod(std::rint((reduced - rest) / divisor), Wide{128});
  return {std::copysign(Wide{1}, x) * (rest == 0 ? 0 : rest),
          std::signbit(x) == std::signbit(y) ? quotient : -quotient};
}

}  // namespace clproof::builtins::formulas
