#pragma once

#include "judge/simd.hpp"

// Double-double arithmetic on a vector of numbers, after Dekker, "A floating-point technique for extending
// the available precision" (1971). Each operation errs by about 2^-104 of its largest operand or its result.
namespace clproof::builtins::CLPROOF_ISA::pairs {

using namespace simd;

inline Mask is_odd(Doubles whole) {
  return nearest_whole(whole * 0.5) != whole * 0.5;
}

// The number high + low, where `high` is that sum rounded to a double.
struct Pair {
  // NOLINTBEGIN(google-explicit-constructor): formulas mix pairs with doubles.
  Pair(Doubles high_part, Doubles low_part = Doubles{}) : high(high_part), low(low_part) {}
  Pair(double high_part, double low_part = 0) : high(all(high_part)), low(all(low_part)) {}
  // NOLINTEND(google-explicit-constructor)

  Doubles high;
  Doubles low;
};

// Exact if |large| >= |small|.
inline Pair ordered_sum(Doubles large, Doubles small) {
  const Doubles sum = large + small;
  return {sum, small - (sum - large)};
}

inline Pair exact_sum(Doubles a, Doubles b) {
  const Doubles sum = a + b;
  const Doubles of_b = sum - a;
  return {sum, (a - (sum - of_b)) + (b - of_b)};
}

inline Pair exact_product(Doubles a, Doubles b) {
  const Doubles product = a * b;
  return {product, fused(a, b, -product)};
}

inline Pair operator-(const Pair& a) {
  return {-a.high, -a.low};
}

inline Pair operator+(const Pair& a, const Pair& b) {
  const Pair sum = exact_sum(a.high, b.high);
  return ordered_sum(sum.high, sum.low + (a.low + b.low));
}

inline Pair operator-(const Pair& a, const Pair& b) {
  return a + -b;
}

inline Pair operator*(const Pair& a, const Pair& b) {
  const Pair product = exact_product(a.high, b.high);
  return ordered_sum(product.high, fused(a.high, b.low, fused(a.low, b.high, product.low)));
}

// This and root() correct the result in double with one step of Newton's method.
inline Pair operator/(const Pair& a, const Pair& b) {
  const Doubles first = a.high / b.high;
  const Doubles left = fused(-first, b.low, fused(-first, b.high, a.high) + a.low);
  return ordered_sum(first, left / b.high);
}

inline Pair root(const Pair& a) {
  const Doubles first = square_root(a.high);
  return ordered_sum(first, (fused(-first, first, a.high) + a.low) / (first + first));
}

inline Pair scaled(const Pair& a, Doubles power_of_two) {
  return {a.high * power_of_two, a.low * power_of_two};
}

inline Pair select(Mask where, const Pair& chosen, const Pair& other) {
  return {where ? chosen.high : other.high, where ? chosen.low : other.low};
}

inline Pair negated(Mask where, const Pair& a) {
  return select(where, -a, a);
}

}  // namespace clproof::builtins::CLPROOF_ISA::pairs
