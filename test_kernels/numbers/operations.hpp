#pragma once

#include <array>
#include <span>
#include <string_view>

#include "numbers/lane.hpp"

// The operators and built-in functions that work lane by lane, and the conversions.
namespace clproof::kernels {

struct IntegerCall {
  Type type;  // of the first operand
  Integer a = 0;
  Integer b = 0;
  Integer c = 0;
};

struct RealCall {
  Type type;
  Arithmetic arithmetic;
  Interval a;
  Interval b;
  Interval c;
  Integer whole = 0;  // the operand that is an integer, if there is one
};

// The name of an operator is its symbol, and "negate" for the unary minus.
struct Operation {
  std::string_view name;

  // The types of the result and of each operand, by the first operand's: t is the same, u unsigned, s signed,
  // b what a comparison gives, and w twice as wide.
  std::string_view shape;

  Integer (*on_integers)(const IntegerCall&) = nullptr;  // its result is then wrapped
  Lane (*on_reals)(const RealCall&) = nullptr;
  bool is_exact = true;  // on small whole numbers

  std::size_t operands() const { return shape.size() - 1; }
  bool takes(Type first) const;

  // Place 0 is the result.
  Type type_at(std::size_t place, Type first) const;
};

std::span<const Operation> integer_operations();
std::span<const Operation> real_operations();
std::span<const Operation> operations_on(Type first);

// Throws std::logic_error if there is none.
const Operation& operation_named(std::string_view name, Type first);

// Both throw Undefined. `suffix` is that of convert_, such as "_sat_rtp".
Lane apply(const Operation& operation, Type first, const std::array<Lane, 3>& operands, const Rules& rules);
Lane convert_lane(const Lane& lane, Type from, Type to, std::string_view suffix, const Rules& rules);

// As as_ does, between lanes of one size.
Lane reinterpret_lane(const Lane& lane, Type from, Type to, const Rules& rules);

}  // namespace clproof::kernels
