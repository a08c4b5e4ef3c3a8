#pragma once

#include <cmath>
#include <cstdint>

// About 106 bits of precision from two doubles, the same on every host. (long double is only a double on
// Windows and on Apple's processors.) The algorithms are those of Dekker, "A floating-point technique for
// extending the available precision" (1971). They need every operation rounded as written, so no -ffast-math.
namespace clproof::fft {

// The number high + low, where `high` is that sum rounded to a double.
struct DoubleDouble {
  constexpr DoubleDouble(double high_part = 0, double low_part = 0) : high(high_part), low(low_part) {}

  // Exact below 2^63.
  static DoubleDouble of_integer(std::uint64_t value) {
    const auto rounded = static_cast<double>(value);
    const auto rest = static_cast<std::int64_t>(value - static_cast<std::uint64_t>(rounded));
    return {rounded, static_cast<double>(rest)};
  }

  explicit operator double() const { return high; }

  bool operator==(const DoubleDouble&) const = default;

  double high;
  double low;
};

constexpr DoubleDouble kHalfPi{0x1.921fb54442d18p+0, 0x1.1a62633145c07p-54};
constexpr DoubleDouble kRootOf2{0x1.6a09e667f3bcdp+0, -0x1.bdd3413b26456p-54};

// Exact if |large| >= |small|: the sum's rounding error is what it failed to take of `small`.
inline DoubleDouble ordered_sum(double large, double small) {
  const double sum = large + small;
  return {sum, small - (sum - large)};
}

inline DoubleDouble operator-(const DoubleDouble& a) {
  return {-a.high, -a.low};
}

// The error is about 2^-105 of the larger operand.
inline DoubleDouble operator+(const DoubleDouble& a, const DoubleDouble& b) {
  const double sum = a.high + b.high;
  const double of_b = sum - a.high;
  const double error = (a.high - (sum - of_b)) + (b.high - of_b);
  return ordered_sum(sum, error + (a.low + b.low));
}

inline DoubleDouble operator-(const DoubleDouble& a, const DoubleDouble& b) {
  return a + -b;
}

inline DoubleDouble operator*(const DoubleDouble& a, const DoubleDouble& b) {
  const double product = a.high * b.high;
  return ordered_sum(product, std::fma(a.high, b.high, -product) + (a.high * b.low + a.low * b.high));
}

// This and sqrt() correct the result in double with one step of Newton's method.
inline DoubleDouble operator/(const DoubleDouble& a, const DoubleDouble& b) {
  const double first = a.high / b.high;
  return ordered_sum(first, (a - b * first).high / b.high);
}

// `a` is positive.
inline DoubleDouble sqrt(const DoubleDouble& a) {
  const double first = std::sqrt(a.high);
  return ordered_sum(first, (a - DoubleDouble(first) * first).high / (2 * first));
}

inline DoubleDouble abs(const DoubleDouble& a) {
  return a.high < 0 ? -a : a;
}

}  // namespace clproof::fft
