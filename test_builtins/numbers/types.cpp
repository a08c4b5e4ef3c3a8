#include "numbers/types.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <bit>
#include <cmath>

namespace clproof::builtins {
namespace {

// For the exponents of normal doubles.
double power_of_two(int exponent) {
  return std::bit_cast<double>(static_cast<Bits>(exponent + 1023) << 52);
}

double decode_half(Bits bits) {
  const Bits fraction = bits & fraction_bits(Type::kHalf);
  const int exponent = static_cast<int>(bits >> 10 & 31);
  const Bits sign = (bits >> 15) << 63;
  if (exponent == 31) return std::bit_cast<double>(sign | infinity_bits(Type::kDouble) | fraction << 42);
  const double magnitude = exponent == 0 ? static_cast<double>(fraction) * 0x1p-24
                                         : static_cast<double>(fraction + 1024) * power_of_two(exponent - 25);
  return sign != 0 ? -magnitude : magnitude;
}

bool rounds_away(Rounding rounding, bool negative) {
  return rounding == (negative ? Rounding::kDown : Rounding::kUp);
}

// `magnitude` is below 2^64.
Bits round_to_whole(Real magnitude, bool negative, Rounding rounding) {
  const auto whole = static_cast<Bits>(magnitude);
  const Real rest = magnitude - static_cast<Real>(whole);
  const bool up = rounding == Rounding::kNearestEven ? rest > 0.5L || (rest == 0.5L && whole % 2 != 0)
                                                     : rest != 0 && rounds_away(rounding, negative);
  return whole + (up ? 1 : 0);
}

Bits encode_integer(Type type, Real value, Rounding rounding) {
  if (std::isnan(value)) return 0;
  const bool negative = value < 0;
  const Bits end = from_rank(type, negative ? 0 : all_bits(type));
  if (std::fabs(value) >= static_cast<Real>(end)) return end;
  const Bits magnitude = round_to_whole(std::fabs(value), negative, rounding);
  return (negative ? 0 - magnitude : magnitude) & all_bits(type);
}

Bits encode_magnitude(Type type, Real magnitude, bool negative, Rounding rounding) {
  const TypeFacts& facts = facts_of(type);
  if (std::isnan(magnitude)) return infinity_bits(type) | (fraction_bits(type) + 1) / 2;
  if (std::isinf(magnitude)) return infinity_bits(type);
  if (magnitude == 0) return 0;
  const int exponent = std::max(std::ilogb(magnitude), facts.min_exponent());
  if (exponent > facts.max_exponent) {
    const bool overflows = rounding == Rounding::kNearestEven || rounds_away(rounding, negative);
    return infinity_bits(type) - (overflows ? 0 : 1);
  }
  // Two factors, since their product may exceed a double. A carry out of the significand raises the exponent.
  const int shift = facts.precision - 1 - exponent;
  const Real scaled = magnitude * power_of_two(shift / 2) * power_of_two(shift - shift / 2);
  return (static_cast<Bits>(exponent - facts.min_exponent()) << (facts.precision - 1)) +
         round_to_whole(scaled, negative, rounding);
}

}  // namespace

Type integer_type(int bits, bool is_signed) {
  return *std::ranges::find_if(kIntegerTypes, [&](Type type) {
    return facts_of(type).bits == bits && facts_of(type).is_signed == is_signed;
  });
}

std::string width_suffix(std::size_t width) {
  return width == 1 ? "" : std::to_string(width);
}

std::string type_name(Type type, std::size_t width) {
  return std::string(facts_of(type).name) + width_suffix(width);
}

Real decode(Type type, Bits bits) {
  if (type == Type::kFloat) return std::bit_cast<float>(static_cast<std::uint32_t>(bits));
  if (type == Type::kDouble) return std::bit_cast<double>(bits);
  if (type == Type::kHalf) return decode_half(bits);
  return facts_of(type).is_signed ? static_cast<Real>(sign_extended(type, bits)) : static_cast<Real>(bits);
}

Bits encode(Type type, Real value, Rounding rounding) {
  if (!is_floating(type)) return encode_integer(type, value, rounding);
  const bool negative = std::signbit(value);
  return (negative ? top_bit(type) : 0) | encode_magnitude(type, std::fabs(value), negative, rounding);
}

Real largest_finite(Type type) {
  return decode(type, infinity_bits(type) - 1);
}

Real smallest_normal(Type type) {
  return power_of_two(facts_of(type).min_exponent());
}

std::string exact_text(Type type, Bits bits) {
  if (is_floating(type)) return fmt::format("{:a}", static_cast<double>(decode(type, bits)));
  return facts_of(type).is_signed ? std::to_string(sign_extended(type, bits)) : std::to_string(bits);
}

std::string decimal_text(Type type, Bits bits) {
  if (!is_floating(type)) return exact_text(type, bits);
  return fmt::format("{:.{}g}", static_cast<double>(decode(type, bits)),
                     facts_of(type).precision * 3 / 10 + 2);
}

std::string describe_value(Type type, Bits bits) {
  const bool is_number = is_floating(type) && !is_nan(type, bits);
  return fmt::format("{} ({})", decimal_text(type, bits),
                     is_number ? exact_text(type, bits) : fmt::format("{:#x}", bits));
}

std::string literal_text(Type type, Bits bits) {
  if (is_special(type, bits) && !is_zero(type, bits))
    return fmt::format("as_{}({})", type_name(type),
                       literal_text(integer_type(facts_of(type).bits, false), bits));
  if (type == Type::kDouble) return exact_text(type, bits);
  if (type == Type::kFloat) return exact_text(type, bits) + "f";
  if (type == Type::kHalf) return "(half)" + exact_text(type, bits) + "f";
  return fmt::format("({}){:#x}{}", type_name(type), bits, facts_of(type).bits == 64 ? "ul" : "u");
}

}  // namespace clproof::builtins
