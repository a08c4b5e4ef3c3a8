#pragma once

#include <array>
#include <cstddef>
#include <cstdint>
#include <limits>
#include <string>
#include <string_view>

// The lane types of OpenCL C, and their values on the host.
namespace clproof::builtins {

// One lane of any type, in the low bits.
using Bits = std::uint64_t;

// Holds every value of every type exactly, with 11 bits to spare beyond a double.
using Real = long double;
static_assert(std::numeric_limits<Real>::digits >= 64, "the references need a long double wider than double");

enum class Type { kChar, kUchar, kShort, kUshort, kInt, kUint, kLong, kUlong, kHalf, kFloat, kDouble };

inline constexpr std::array kIntegerTypes{Type::kChar, Type::kUchar, Type::kShort, Type::kUshort,
                                          Type::kInt,  Type::kUint,  Type::kLong,  Type::kUlong};
inline constexpr std::array kFloatingTypes{Type::kFloat, Type::kDouble, Type::kHalf};
inline constexpr std::array kAllTypes{Type::kChar,  Type::kUchar,  Type::kShort, Type::kUshort,
                                      Type::kInt,   Type::kUint,   Type::kLong,  Type::kUlong,
                                      Type::kFloat, Type::kDouble, Type::kHalf};

struct TypeFacts {
  std::string_view name;
  int bits;
  bool is_signed;
  int precision = 0;  // 0 for an integer
  int max_exponent = 0;

  constexpr int min_exponent() const { return 1 - max_exponent; }
};

constexpr std::array<TypeFacts, 11> kTypeFacts{{{"char", 8, true},
                                                {"uchar", 8, false},
                                                {"short", 16, true},
                                                {"ushort", 16, false},
                                                {"int", 32, true},
                                                {"uint", 32, false},
                                                {"long", 64, true},
                                                {"ulong", 64, false},
                                                {"half", 16, true, 11, 15},
                                                {"float", 32, true, 24, 127},
                                                {"double", 64, true, 53, 1023}}};

constexpr const TypeFacts& facts_of(Type type) {
  return kTypeFacts[static_cast<std::size_t>(type)];
}
constexpr bool is_floating(Type type) {
  return facts_of(type).precision != 0;
}
constexpr std::size_t bytes_of(Type type) {
  return facts_of(type).bits / 8;
}

// The lowest `count` bits, for a count from 0 to 64.
constexpr Bits low_bits(int count) {
  return count == 0 ? 0 : ~Bits{0} >> (64 - count);
}
constexpr Bits all_bits(Type type) {
  return low_bits(facts_of(type).bits);
}
constexpr Bits top_bit(Type type) {
  return Bits{1} << (facts_of(type).bits - 1);
}
constexpr std::int64_t sign_extended(Type type, Bits bits) {
  return static_cast<std::int64_t>((bits ^ top_bit(type)) - top_bit(type));
}

// Of a floating type.
constexpr Bits fraction_bits(Type type) {
  return low_bits(facts_of(type).precision - 1);
}
constexpr Bits infinity_bits(Type type) {
  return (top_bit(type) - 1) & ~fraction_bits(type);
}

// All of these are false for an integer.
constexpr bool is_nan(Type type, Bits bits) {
  return is_floating(type) && (bits & ~top_bit(type)) > infinity_bits(type);
}
constexpr bool is_signalling(Type type, Bits bits) {
  return is_nan(type, bits) && (bits & (fraction_bits(type) + 1) / 2) == 0;
}
constexpr bool is_subnormal(Type type, Bits bits) {
  return is_floating(type) && (bits & infinity_bits(type)) == 0 && (bits & fraction_bits(type)) != 0;
}
// A zero, an infinity or a NaN.
constexpr bool is_special(Type type, Bits bits) {
  return is_floating(type) && (bits & ~top_bit(type)) - 1 >= infinity_bits(type) - 1;
}

constexpr bool is_zero(Type type, Bits bits) {
  return (is_floating(type) ? bits & ~top_bit(type) : bits) == 0;
}

// The rank of a value among all bit patterns of its type, from the most negative. NaNs lie at both ends.
constexpr Bits to_rank(Type type, Bits bits) {
  if (is_floating(type) && (bits & top_bit(type)) != 0) return ~bits & all_bits(type);
  return facts_of(type).is_signed ? bits ^ top_bit(type) : bits;
}
constexpr Bits from_rank(Type type, Bits rank) {
  if (is_floating(type) && (rank & top_bit(type)) == 0) return ~rank & all_bits(type);
  return facts_of(type).is_signed ? rank ^ top_bit(type) : rank;
}

// The value `steps` places above this one, or below; it wraps around at the ends.
constexpr Bits neighbour(Type type, Bits bits, std::int64_t steps) {
  return from_rank(type, (to_rank(type, bits) + steps) & all_bits(type));
}

// The lowest and the highest number of a type; for a floating type, its infinities.
constexpr Bits lowest_bits(Type type) {
  return is_floating(type) ? top_bit(type) | infinity_bits(type) : from_rank(type, 0);
}
constexpr Bits highest_bits(Type type) {
  return is_floating(type) ? infinity_bits(type) : from_rank(type, all_bits(type));
}

Type integer_type(int bits, bool is_signed);

// "float4"; "float" at width 1.
std::string type_name(Type type, std::size_t width = 1);
std::string width_suffix(std::size_t width);

enum class Rounding { kNearestEven, kTowardZero, kUp, kDown };

Real decode(Type type, Bits bits);

// Rounds once. An integer type saturates, and takes NaN as 0.
Bits encode(Type type, Real value, Rounding rounding = Rounding::kNearestEven);

inline Real round_to(Type type, Real value, Rounding rounding = Rounding::kNearestEven) {
  return decode(type, encode(type, value, rounding));
}

Real largest_finite(Type type);
Real smallest_normal(Type type);

// As --input reads it: "0x1.8p+1", "-inf", "7".
std::string exact_text(Type type, Bits bits);

// With enough digits to tell the value from its neighbours.
std::string decimal_text(Type type, Bits bits);

// Decimal and hexadecimal, for a person.
std::string describe_value(Type type, Bits bits);

// As an expression of OpenCL C.
std::string literal_text(Type type, Bits bits);

}  // namespace clproof::builtins
