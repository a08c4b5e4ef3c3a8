#include "model/literals.hpp"

#include <cmath>

namespace clproof::builtins {
namespace {

constexpr std::size_t kFoldedValues = 12;

std::array<Bits, kFoldedValues> folded_values(Type type) {
  const Bits all = all_bits(type);
  if (!is_floating(type)) {
    return {2,  highest_bits(type), 0, 0x9E3779B97F4A7C15 & all, 3,       all,
            65, top_bit(type),      1, 0x6A09E667F3BCC909 & all, all - 6, top_bit(type) / 4 + 1};
  }
  const auto of = [&](Real value) { return encode(type, value); };
  return {of(2),  of(0.3L), of(-0.0L), of(-2.5L), of(HUGE_VALL),  of(100.75L),
          of(-8), of(NAN),  of(1),     of(0),     of(-HUGE_VALL), of(largest_finite(type))};
}

}  // namespace

// Identities, powers of two, small powers, all ones.
std::vector<Bits> literals_of(Type type, bool has_other_operand) {
  if (!is_floating(type)) return {1, 0, 3, all_bits(type), 2, all_bits(type) - 1};
  std::vector<Bits> literals;
  for (const double value : {2.0, 0.5, -1.0, 3.0}) literals.push_back(encode(type, value));
  // It is tempting, and wrong, to rewrite x + 0, x * 0 or pow(x, -0.5).
  if (has_other_operand) {
    for (const double value : {0.0, -0.0, 1.0, -0.5}) literals.push_back(encode(type, value));
  }
  return literals;
}

std::vector<Bits> literal_divisors() {
  return {1, 3, 7, 10, 16, 100};
}

// Each value comes once for one operand, and twice with different partners for more.
std::vector<std::vector<Bits>> folded_operands(const std::vector<Type>& types) {
  constexpr std::array<std::size_t, 4> kStrides{1, 5, 7, 11};
  std::vector<std::vector<Bits>> operands;
  for (std::size_t k = 0; k < types.size(); ++k) {
    const auto values = folded_values(types[k]);
    std::vector<Bits>& own = operands.emplace_back();
    for (std::size_t call = 0; call < (types.size() == 1 ? 1 : 2) * kFoldedValues; ++call)
      own.push_back(
          values.at((call * kStrides.at(k) + k * (call / kFoldedValues * 4 + 2) * 2 - k) % kFoldedValues));
  }
  return operands;
}

}  // namespace clproof::builtins
