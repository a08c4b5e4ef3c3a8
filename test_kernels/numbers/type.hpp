#pragma once

#include <array>
#include <cstddef>
#include <cstdint>
#include <stdexcept>
#include <string>

namespace clproof::kernels {

// Holds every value of every integer type, and their sums.
__extension__ using Integer = __int128;
__extension__ using UnsignedInteger = unsigned __int128;

// Thrown where OpenCL C leaves a result open, or where the host cannot tell which result is right.
class Undefined : public std::runtime_error {
 public:
  explicit Undefined(const std::string& what, bool of_arithmetic = false)
      : std::runtime_error(what), is_of_arithmetic(of_arithmetic) {}

  bool is_of_arithmetic;  // not of memory or of control flow
  unsigned node = 0;      // the id of the innermost node that was under way
};

inline void require_result(bool condition, const char* otherwise) {
  if (!condition) throw Undefined(otherwise, true);
}

inline void require(bool condition, const char* otherwise) {
  if (!condition) throw Undefined(otherwise);
}

// Each signed type stands before its unsigned twin. A program has one struct type.
enum Scalar : std::uint8_t {
  kChar,
  kUchar,
  kShort,
  kUshort,
  kInt,
  kUint,
  kLong,
  kUlong,
  kHalf,
  kFloat,
  kDouble,
  kStruct
};

constexpr std::array<std::size_t, 6> kWidths{1, 2, 3, 4, 8, 16};

struct Type {
  Type() = default;
  Type(Scalar of, std::size_t lanes = 1) : scalar(of), width(lanes) {}

  Scalar scalar = kInt;
  std::size_t width = 1;

  bool operator==(const Type&) const = default;

  bool is_integer() const { return scalar <= kUlong; }
  bool is_real() const { return scalar >= kHalf && scalar <= kDouble; }
  bool is_signed() const { return is_integer() && scalar % 2 == 0; }
  unsigned bits() const { return is_integer() ? 8U << scalar / 2 : 16U << (scalar - kHalf); }
  std::size_t lane_bytes() const { return bits() / 8; }

  Type lane() const { return {scalar}; }
  Type with(Scalar other) const { return {other, width}; }

  // With lanes of the same size.
  Type as_signed() const {
    return with(static_cast<Scalar>(is_integer() ? scalar & ~1 : 2 * (scalar - kHalf) + kShort));
  }
  Type as_unsigned() const { return with(static_cast<Scalar>(as_signed().scalar + 1)); }

  // What a comparison gives.
  Type truth() const { return width == 1 ? Type(kInt) : as_signed(); }

  // What C computes in: a narrow scalar becomes an int.
  Type promoted() const { return width == 1 && scalar < kInt ? Type(kInt) : *this; }

  Integer least() const { return is_signed() ? -(Integer{1} << (bits() - 1)) : 0; }
  Integer most() const { return (Integer{1} << (bits() - (is_signed() ? 1 : 0))) - 1; }
  bool holds(Integer value) const { return value >= least() && value <= most(); }

  // The value with the same low bits that this type holds.
  Integer wrap(Integer value) const { return ((value - least()) & (most() - least())) + least(); }

  std::string name() const {
    constexpr std::array kNames{"char", "uchar", "short", "ushort", "int",    "uint",
                                "long", "ulong", "half",  "float",  "double", "struct Item"};
    return kNames.at(scalar) + (width == 1 ? "" : std::to_string(width));
  }
};

}  // namespace clproof::kernels
