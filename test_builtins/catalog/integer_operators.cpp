// The arithmetic and bitwise operators on integers, also as compound assignments.

#include <optional>

#include "cases/random.hpp"
#include "catalog/catalog.hpp"
#include "judge/exact_oracle.hpp"
#include "model/overloads.hpp"
#include "numbers/huge.hpp"

namespace clproof::builtins {
namespace {

// `bits` is the width in which the operator works. Empty where the result is undefined.
using Formula = std::optional<Huge> (*)(Huge a, Huge b, int bits);

enum class Manner { kArithmetic, kDivision, kBitwise, kShift };

struct Operator {
  const char* name;
  const char* expression;
  Manner manner;
  Formula reference;
};

using Result = std::optional<Huge>;

// The product of two ulongs does not fit a Huge, but its low bits do.
Huge product(Huge a, Huge b) {
  return static_cast<Huge>(static_cast<UnsignedHuge>(a) * static_cast<UnsignedHuge>(b));
}

// clang-format off
constexpr auto kOperators = std::to_array<Operator>({
    {"op_add", "a + b",  Manner::kArithmetic, [](Huge a, Huge b, int) -> Result { return a + b; }},
    {"op_sub", "a - b",  Manner::kArithmetic, [](Huge a, Huge b, int) -> Result { return a - b; }},
    {"op_mul", "a * b",  Manner::kArithmetic, [](Huge a, Huge b, int) -> Result { return product(a, b); }},
    {"op_neg", "-a",     Manner::kArithmetic, [](Huge a, Huge, int) -> Result { return -a; }},
    {"op_div", "a / b",  Manner::kDivision,   [](Huge a, Huge b, int) { return b == 0 ? Result() : a / b; }},
    {"op_rem", "a % b",  Manner::kDivision,   [](Huge a, Huge b, int bits) { return b == 0 || (b == -1 && a == -(Huge{1} << (bits - 1))) ? Result() : a % b; }},
    {"op_shl", "a << b", Manner::kShift,      [](Huge a, Huge b, int bits) -> Result { return product(a, Huge{1} << (b & (bits - 1))); }},
    {"op_shr", "a >> b", Manner::kShift,      [](Huge a, Huge b, int bits) -> Result { return a >> (b & (bits - 1)); }},
    {"op_and", "a & b",  Manner::kBitwise,    [](Huge a, Huge b, int) -> Result { return a & b; }},
    {"op_or",  "a | b",  Manner::kBitwise,    [](Huge a, Huge b, int) -> Result { return a | b; }},
    {"op_xor", "a ^ b",  Manner::kBitwise,    [](Huge a, Huge b, int) -> Result { return a ^ b; }},
    {"op_not", "~a",     Manner::kBitwise,    [](Huge a, Huge, int) -> Result { return ~a; }},
});
// clang-format on

bool fits(Type type, Huge value) {
  return !facts_of(type).is_signed || value_of(type, static_cast<Bits>(value) & all_bits(type)) == value;
}

// A scalar that is narrower than an int is computed as an int. A signed result that does not fit is
// undefined, except after a shift; and so is one that an assignment narrows.
std::vector<Operation> operations_in(const Operator& row, Type type, bool is_scalar, bool assigns) {
  const Type working = is_scalar && bytes_of(type) < 4 ? Type::kInt : type;
  const Type stored = assigns ? type : working;
  const std::string plain = row.expression;
  const bool is_binary = plain.back() == 'b';
  const auto reference = [=, &row](const Bits* x, Bits* result) {
    const Result value =
        row.reference(value_of(type, x[0]), is_binary ? value_of(type, x[1]) : 0, facts_of(working).bits);
    if (!value) return false;
    *result = static_cast<Bits>(*value);
    const Huge wrapped = value_of(working, *result & all_bits(working));
    return (row.manner == Manner::kShift || fits(working, *value)) && fits(stored, wrapped);
  };
  const auto to_products_that_fit = [](Random& random, Type of, Bits* x) {
    const int bits = facts_of(of).bits;
    const int shift = static_cast<int>(random.below(bits));
    x[0] = static_cast<Bits>(value_of(of, x[0]) >> shift) & all_bits(of);
    x[1] = static_cast<Bits>(value_of(of, x[1]) >> (bits - 1 - shift)) & all_bits(of);
  };
  Signature signature{.expression = assigns ? std::string(plain).insert(plain.size() - 2, "=") : plain,
                      .operands = std::vector(is_binary ? 2 : 1, type),
                      .results = {stored},
                      .tries_literals = is_binary && !assigns,
                      .folds = !assigns,
                      .divides = row.manner == Manner::kDivision};
  if (!is_scalar && !assigns && (row.manner == Manner::kShift || plain == "a * b"))
    signature.broadcasts = {kSecond};
  Operation prototype = exact_operation({kOperatorRule, reference},
                                        {.steer = plain == "a * b" ? Steer(to_products_that_fit) : Steer()});
  if (assigns) prototype.role = Role::kSide;
  constexpr std::array<std::size_t, 1> kOneVector{4};
  const std::span<const std::size_t> vectors =
      assigns ? std::span<const std::size_t>(kOneVector) : kVectorWidths;
  return lane_by_lane(signature, prototype, is_scalar ? kScalarWidth : vectors);
}

std::vector<Operation> operations_of(const Operator& row, Type type) {
  std::vector<Operation> operations;
  for (const bool assigns : {false, true}) {
    if (assigns && std::string_view(row.expression).back() != 'b') continue;
    for (const bool is_scalar : {true, false})
      std::ranges::move(operations_in(row, type, is_scalar, assigns), std::back_inserter(operations));
  }
  return operations;
}

}  // namespace

std::vector<Function> integer_operator_functions() {
  std::vector<Function> functions;
  for (const Operator& row : kOperators) {
    for (const Type type : kIntegerTypes)
      functions.push_back({row.name, type, {}, [&row, type] { return operations_of(row, type); }});
  }
  return functions;
}

}  // namespace clproof::builtins
