// Sections 6.3 (operators), 6.15.3 (integer functions) and 6.15.6 (relational functions) of OpenCL C.

#include <algorithm>
#include <bit>

#include "numbers/operations.hpp"

namespace clproof::kernels {
namespace {

using Call = IntegerCall;

Integer without_overflow(const Call& x, Integer result) {
  require_result(!x.type.promoted().is_signed() || x.type.promoted().holds(result), "signed overflow");
  return result;
}

Integer saturated(const Call& x, Integer result) {
  return std::clamp(result, x.type.least(), x.type.most());
}

// The product of two ulongs needs all 128 bits, so it may come out negative.
Integer product(const Call& x) {
  return static_cast<Integer>(static_cast<UnsignedInteger>(x.a) * static_cast<UnsignedInteger>(x.b));
}

Integer saturated_multiply_add(const Call& x) {
  const bool is_huge = !x.type.is_signed() && product(x) >> 64 != 0;
  return is_huge ? x.type.most() : saturated(x, product(x) + x.c);
}

Integer product_of_24_bits(const Call& x) {
  const auto fits = [&](Integer value) {
    return x.type.is_signed() ? value >= -(1 << 23) && value < 1 << 23 : value < 1 << 24;
  };
  require_result(fits(x.a) && fits(x.b), "an operand of more than 24 bits");
  return without_overflow(x, x.a * x.b);
}

Integer quotient(const Call& x) {
  require_result(x.b != 0, "division by zero");
  return without_overflow(x, x.a / x.b);
}

std::uint64_t bits_of(const Call& x) {
  return static_cast<std::uint64_t>(x.type.as_unsigned().wrap(x.a));
}

int shift(const Call& x) {
  return static_cast<int>(x.b & (x.type.promoted().bits() - 1));
}

Integer rotated(const Call& x) {
  const auto count = static_cast<unsigned>(x.b & (x.type.bits() - 1));
  const UnsignedInteger bits = bits_of(x);
  return static_cast<Integer>(static_cast<std::uint64_t>(bits << count | bits >> (x.type.bits() - count)));
}

Integer clamped(const Call& x) {
  require_result(x.b <= x.c, "a clamp whose bounds are crossed");
  return std::clamp(x.a, x.b, x.c);
}

Integer magnitude(Integer value) {
  return value < 0 ? -value : value;
}

// clang-format off
constexpr auto kOperations = std::to_array<Operation>({
    {"+", "ttt", [](const Call& x) { return without_overflow(x, x.a + x.b); }},
    {"-", "ttt", [](const Call& x) { return without_overflow(x, x.a - x.b); }},
    {"*", "ttt", [](const Call& x) { return x.type.wrap(without_overflow(x, product(x)) & ~std::uint64_t{0}); }},
    {"/", "ttt", quotient},
    {"%", "ttt", [](const Call& x) { return x.a - quotient(x) * x.b; }},
    {"&", "ttt", [](const Call& x) { return x.a & x.b; }},
    {"|", "ttt", [](const Call& x) { return x.a | x.b; }},
    {"^", "ttt", [](const Call& x) { return x.a ^ x.b; }},
    {"<<", "ttt", [](const Call& x) { return Integer{bits_of(x)} << shift(x); }},
    {">>", "ttt", [](const Call& x) { return x.a >> shift(x); }},
    {"~", "tt", [](const Call& x) { return ~x.a; }},
    {"negate", "tt", [](const Call& x) { return without_overflow(x, -x.a); }},
    {"!", "bt", [](const Call& x) { return Integer{x.a == 0}; }},
    {"&&", "btt", [](const Call& x) { return Integer{x.a != 0 && x.b != 0}; }},
    {"||", "btt", [](const Call& x) { return Integer{x.a != 0 || x.b != 0}; }},
    {"<", "btt", [](const Call& x) { return Integer{x.a < x.b}; }},
    {"<=", "btt", [](const Call& x) { return Integer{x.a <= x.b}; }},
    {">", "btt", [](const Call& x) { return Integer{x.a > x.b}; }},
    {">=", "btt", [](const Call& x) { return Integer{x.a >= x.b}; }},
    {"==", "btt", [](const Call& x) { return Integer{x.a == x.b}; }},
    {"!=", "btt", [](const Call& x) { return Integer{x.a != x.b}; }},
    {"min", "ttt", [](const Call& x) { return std::min(x.a, x.b); }},
    {"max", "ttt", [](const Call& x) { return std::max(x.a, x.b); }},
    {"clamp", "tttt", clamped},
    // OpenCL 3.0 leaves these two open where the signed type cannot hold the result.
    {"abs", "ut", [](const Call& x) { require_result(x.type.holds(magnitude(x.a)), "abs out of range"); return magnitude(x.a); }},
    {"abs_diff", "utt", [](const Call& x) { require_result(x.type.holds(magnitude(x.a - x.b)), "abs out of range"); return magnitude(x.a - x.b); }},
    {"add_sat", "ttt", [](const Call& x) { return saturated(x, x.a + x.b); }},
    {"sub_sat", "ttt", [](const Call& x) { return saturated(x, x.a - x.b); }},
    {"mad_sat", "tttt", saturated_multiply_add},
    {"hadd", "ttt", [](const Call& x) { return (x.a + x.b) >> 1; }},
    {"rhadd", "ttt", [](const Call& x) { return (x.a + x.b + 1) >> 1; }},
    {"mul_hi", "ttt", [](const Call& x) { return product(x) >> x.type.bits(); }},
    {"mad_hi", "tttt", [](const Call& x) { return without_overflow(x, (product(x) >> x.type.bits()) + x.c); }},
    {"mul24", "ttt", product_of_24_bits},
    {"mad24", "tttt", [](const Call& x) { return without_overflow(x, product_of_24_bits(x) + x.c); }},
    {"rotate", "ttt", rotated},
    {"clz", "tt", [](const Call& x) { return Integer{x.type.bits()} - std::bit_width(bits_of(x)); }},
    {"popcount", "tt", [](const Call& x) { return Integer{std::popcount(bits_of(x))}; }},
    {"upsample", "wtu", [](const Call& x) { return x.a << x.type.bits() | x.b; }},
    {"bitselect", "tttt", [](const Call& x) { return (x.a & ~x.c) | (x.b & x.c); }},
    {"select", "ttts", [](const Call& x) { return (x.type.width == 1 ? x.c != 0 : x.c < 0) ? x.b : x.a; }},
});
// clang-format on

}  // namespace

std::span<const Operation> integer_operations() {
  return kOperations;
}

}  // namespace clproof::kernels
