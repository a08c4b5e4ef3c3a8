#include "numbers/interval.hpp"

#include <algorithm>
#include <bit>
#include <cmath>
#include <limits>

namespace clproof::kernels {
namespace {

constexpr double kInfinity = std::numeric_limits<double>::infinity();

// The host's functions err by a few ulps of a long double, which has at least 64 digits here.
constexpr long double kHostError = 8 * std::numeric_limits<long double>::epsilon();

int digits_of(Scalar scalar) {
  return scalar == kHalf ? 11 : scalar == kFloat ? 24 : 53;
}

// Below 2^-range a device may flush, and above 2^range a product may overflow.
double range_of(Scalar scalar) {
  return scalar == kHalf ? 0x1p14 : 0x1p60;
}

double round_down(double value, int digits) {
  if (digits == 53 || (std::abs(value) < 2048 && value == std::trunc(value))) return value;
  int exponent = 0;
  const double fraction = std::frexp(value, &exponent);
  return std::ldexp(std::floor(std::ldexp(fraction, digits)), exponent - digits);
}

// The doubles around `rounded + error`, where the error is at most half an ulp.
Interval around(double rounded, double error) {
  return {error < 0 ? std::nextafter(rounded, -kInfinity) : rounded,
          error > 0 ? std::nextafter(rounded, kInfinity) : rounded};
}

// Knuth's two-sum (The Art of Computer Programming, volume 2, 4.2.2) gives the exact error.
Interval sum_of(double a, double b) {
  const double sum = a + b;
  const double part_of_b = sum - a;
  return around(sum, (a - (sum - part_of_b)) + (b - part_of_b));
}

Interval product_of(double a, double b) {
  return around(a * b, std::fma(a, b, -(a * b)));
}

Interval doubles_around(long double value) {
  const auto rounded = static_cast<double>(value);
  return around(rounded, static_cast<double>(value - rounded));
}

}  // namespace

Arithmetic::Arithmetic(Scalar scalar, const Rules& rules)
    : scalar_(scalar), digits_(digits_of(scalar)), rules_(rules) {}

Interval Arithmetic::round(const Interval& value) const {
  const double range = range_of(scalar_);
  Interval result{round_down(value.low, digits_), -round_down(-value.high, digits_), value.size};
  if (std::abs(result.low) < 1 / range) result.low = result.low < 0 ? -1 / range : 0;
  if (std::abs(result.high) < 1 / range) result.high = result.high > 0 ? 1 / range : 0;
  const double largest = std::max(-result.low, result.high);
  require_result(largest <= range, "a real number out of range");
  require_result(
      result.is_exact() || result.high - result.low <= std::ldexp(std::max(largest, 1.0), -digits_ / 3),
      "a real number that is too uncertain");
  result.size = std::max(result.size, largest);
  // One digit is spare, since a compiler may move terms across a comparison.
  require_result(!rules_.may_reorder || (result.is_exact() && result.low == std::trunc(result.low) &&
                                         result.size <= std::ldexp(1, digits_ - 1)),
                 "a real number that depends on the order of operations");
  return result;
}

Interval Arithmetic::of(Integer value) const {
  const auto rounded = static_cast<double>(value);
  return round(around(rounded, static_cast<double>(value - static_cast<Integer>(rounded))));
}

Interval Arithmetic::add(const Interval& a, const Interval& b) const {
  return round({sum_of(a.low, b.low).low, sum_of(a.high, b.high).high, a.size + b.size});
}

Interval Arithmetic::multiply(const Interval& a, const Interval& b) const {
  // A factor of zero must not hide the product of the others.
  Interval hull{kInfinity, -kInfinity, std::max(a.size, 1.0) * std::max(b.size, 1.0)};
  for (const double x : {a.low, a.high}) {
    for (const double y : {b.low, b.high}) {
      const Interval corner = product_of(x, y);
      hull.low = std::min(hull.low, corner.low);
      hull.high = std::max(hull.high, corner.high);
    }
  }
  return round(hull);
}

Interval Arithmetic::within(long double one, long double other, const Limit& limit) const {
  require_result(!rules_.may_reorder, "a function that has no limit under these options");
  require_result(std::isfinite(one) && std::isfinite(other), "an operand outside the function's domain");
  const double single = rules_.is_embedded ? limit.embedded_single : limit.single;
  const double ulps = scalar_ == kHalf ? limit.half : scalar_ == kFloat ? single : limit.in_double;
  const long double largest = std::max({std::abs(one), std::abs(other), 1.0L / range_of(scalar_)});
  const long double error = ulps * std::ldexp(1.0L, std::ilogb(largest) + 1 - digits_) + kHostError * largest;
  return round(
      {doubles_around(std::min(one, other) - error).low, doubles_around(std::max(one, other) + error).high});
}

Interval negated(const Interval& value) {
  return {-value.high, -value.low, value.size};
}

std::uint64_t encode(Scalar scalar, double value) {
  if (scalar == kDouble) return std::bit_cast<std::uint64_t>(value);
  if (scalar == kFloat) return std::bit_cast<std::uint32_t>(static_cast<float>(value));
  // Scaled so, a float has a half's exponent and fraction in bits 13 to 27.
  const auto scaled = std::bit_cast<std::uint32_t>(static_cast<float>(std::abs(value) * 0x1p-112));
  return scaled >> 13 | (std::signbit(value) ? 0x8000U : 0U);
}

double decode(Scalar scalar, std::uint64_t bits) {
  if (scalar == kDouble) return std::bit_cast<double>(bits);
  const auto word = static_cast<std::uint32_t>(bits);
  if (scalar == kFloat) return std::bit_cast<float>(word);
  const bool is_special = (word & 0x7c00U) == 0x7c00U;
  const double size =
      std::bit_cast<float>((word & 0x7fffU) << 13 | (is_special ? 0x70000000U : 0U)) * 0x1p112;
  return (word & 0x8000U) != 0 ? -size : size;
}

}  // namespace clproof::kernels
