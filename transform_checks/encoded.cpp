#include "transform_checks/encoded.hpp"

#include <algorithm>
#include <cmath>
#include <limits>

namespace clproof {
namespace {

constexpr unsigned kSign = 0x8000;

struct FloatFormat {
  explicit FloatFormat(fft::Encoding encoding)
      : fraction_bits(encoding == fft::Encoding::kHalf ? 10 : 7),
        least_exponent(encoding == fft::Encoding::kHalf ? -14 : -126) {}

  unsigned infinity() const { return (kSign - 1) >> fraction_bits << fraction_bits; }

  // Infinity counts as the power of two after the largest number, as it does in rounding.
  double magnitude(unsigned bits) const {
    const auto binade = std::max(static_cast<int>(bits >> fraction_bits) - 1, 0);
    return std::ldexp(bits - (static_cast<unsigned>(binade) << fraction_bits),
                      least_exponent + binade - fraction_bits);
  }

  int fraction_bits;
  int least_exponent;
};

}  // namespace

double decoded(fft::Encoding encoding, std::uint16_t bits) {
  if (encoding == fft::Encoding::kInt16) return static_cast<std::int16_t>(bits);
  const FloatFormat format(encoding);
  const unsigned size = bits & ~kSign;
  if (size > format.infinity()) return std::numeric_limits<double>::quiet_NaN();
  return (size == format.infinity() ? HUGE_VAL : format.magnitude(size)) * (bits >= kSign ? -1 : 1);
}

std::uint16_t encoded(fft::Encoding encoding, double value) {
  if (encoding == fft::Encoding::kInt16) return static_cast<std::uint16_t>(static_cast<std::int16_t>(value));
  const FloatFormat format(encoding);
  const int exponent = std::max(std::ilogb(value), format.least_exponent);
  const auto steps = static_cast<unsigned>(std::ldexp(std::abs(value), format.fraction_bits - exponent));
  const auto binade = static_cast<unsigned>(exponent - format.least_exponent);
  return static_cast<std::uint16_t>((value < 0 ? kSign : 0) + (binade << format.fraction_bits) + steps);
}

double unrounded(fft::Encoding encoding, std::uint16_t bits, double wanted) {
  const FloatFormat format(encoding);
  const unsigned size = bits & ~kSign;
  if (size > format.infinity()) return decoded(encoding, bits);
  const auto above = [&](unsigned lower) {
    return (format.magnitude(lower) + format.magnitude(lower + 1)) / 2;
  };
  const double sign = bits >= kSign ? -1 : 1;
  return sign * std::clamp(sign * wanted, size == 0 ? 0 : above(size - 1),
                           size == format.infinity() ? HUGE_VAL : above(size));
}

}  // namespace clproof
