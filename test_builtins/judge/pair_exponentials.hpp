#pragma once

#include "judge/pair_math.hpp"
#include "judge/pairs.hpp"

// The constants, series, exponentials and logarithms on which the other routines of pair_math.cpp are built.
namespace clproof::builtins::CLPROOF_ISA::pairs {

inline Pair pi() {
  return {0x1.921fb54442d18p+1, 0x1.1a62633145c07p-53};
}
inline Pair per_pi() {
  return {0x1.45f306dc9c883p-2, -0x1.6b01ec5417056p-56};
}
inline Pair ln_2() {
  return {0x1.62e42fefa39efp-1, 0x1.abc9e3b39803fp-56};
}
inline Pair per_ln_2() {
  return {0x1.71547652b82fep+0, 0x1.777d0ffda0d24p-56};
}
inline Pair ln_10() {
  return {0x1.26bb1bbb55516p+1, -0x1.f48ad494ea3e9p-53};
}
inline Pair per_ln_10() {
  return {0x1.bcb7b1526e50ep-2, 0x1.95355baaafad3p-57};
}

inline Pair certainly(double result, Mask where, const Pair& other) {
  return select(where, {result, kCertain}, other);
}

inline Pair undefined(Mask where, const Pair& other) {
  return certainly(__builtin_nan(""), where, other);
}

constexpr double factorial(int n) {
  double product = 1;
  for (int k = 2; k <= n; ++k) product *= k;
  return product;
}

// The sum of x^k / Divisor(k), from k = Order to Last, divided by x^Order. In each use the terms from the
// fourth power on are below 2^-13 of the sum, so doubles do for them.
template <auto Divisor, int Last, int Order = 0>
Pair series(const Pair& x) {
  constexpr double kDivisor = Divisor(Order);
  constexpr double kTerm = 1 / kDivisor;
  if constexpr (Order == Last) {
    return kTerm;
  } else if constexpr (Order >= 4) {
    return fused(series<Divisor, Last, Order + 1>(x).high, x.high, all(kTerm));
  } else {
    // The term is the larger part of each sum. Leaving `high` unrounded makes the chain of steps short.
    const Pair later = series<Divisor, Last, Order + 1>(x);
    const Pair product = exact_product(x.high, later.high);
    const Pair sum = ordered_sum(all(kTerm), product.high);
    const Doubles small =
        fused(x.low, later.high, product.low + __builtin_fma(-kTerm, kDivisor, 1) / kDivisor);
    return {sum.high, fused(x.high, later.low, small + sum.low)};
  }
}

constexpr double exponential_divisor(int k) {
  return factorial(k + 1);
}
constexpr double sine_divisor(int k) {
  return factorial(2 * k + 1);
}
constexpr double odd_divisor(int k) {
  return 2 * k + 1;
}

// e^x = power * (1 + rest).
struct Exponential {
  Doubles power;
  Pair rest;
};

// x = k ln 2 + r with |r| <= 0.35, and Taylor's series gives e^r - 1. A power of two that is no normal double
// is clamped, which puts the result beyond the range that counts.
inline Exponential split_exponential(const Pair& x) {
  const Doubles k = nearest_whole(x.high * per_ln_2().high);
  const Pair r = x - k * ln_2();
  // Adding this leaves a whole number in the lowest bits, as a biased exponent.
  const Doubles biased = smaller(larger(k, all(-1022)), all(1023)) + (0x1p52 + 1023);
  return {with_exponent_field(bits_of(biased)), r * series<exponential_divisor, 15>(r)};
}

// Even half of e^x overflows from here on.
inline Pair with_overflow(Doubles x, const Pair& result) {
  return certainly(__builtin_inf(), x > 712, result);
}

inline Pair exp(const Pair& x) {
  const auto [power, rest] = split_exponential(x);
  return with_overflow(x.high, certainly(0, x.high < -770, scaled(rest + 1, power)));
}

// From here on, e^-x is nothing beside 1.
constexpr double kVanishing = 200;

inline Pair expm1(const Pair& x) {
  const auto [power, rest] = split_exponential(larger(x.high, all(-kVanishing)));
  return with_overflow(x.high, scaled(rest, power) + exact_sum(power, all(-1)));
}

inline Pair sinh(const Pair& x) {
  const Pair grown = expm1(magnitude(x.high));
  return negated(x.high < 0, with_overflow(magnitude(x.high), scaled(grown + grown / (grown + 1), all(0.5))));
}

inline Pair cosh(const Pair& x) {
  const Pair power = exp(magnitude(x.high));
  return with_overflow(magnitude(x.high), scaled(power + 1 / power, all(0.5)));
}

inline Pair tanh(const Pair& x) {
  const Pair grown = expm1(smaller(2 * magnitude(x.high), all(kVanishing)));
  return negated(x.high < 0, grown / (grown + 2));
}

// x = 2^k (1 + u) with 1 + u from 1 / sqrt(2) to sqrt(2), and log(1 + u) = 2 atanh(u / (2 + u)). Where k is
// 0, u is `x_less_1`, which may have bits that x has lost.
inline Pair log_of(const Pair& x, const Pair& x_less_1) {
  const Words up_to_one = bits_of(all(1)) - bits_of(all(0x1.6a09e667f3bcdp-1));
  const Words biased = (bits_of(x.high) + up_to_one) >> 52;
  const Doubles k = from_bits(biased | bits_of(all(0x1p52))) - (0x1p52 + 1023);
  const Doubles per_power = with_exponent_field(2046 - biased);
  const Pair u = select(k == 0, x_less_1, scaled(x, per_power) - 1);
  // The series would give a number for the logarithm of zero.
  const Pair s = select(x.high == 0, __builtin_nan(""), u / (u + 2));
  return undefined(x.high < 0, k * ln_2() + scaled(s, all(2)) * series<odd_divisor, 14>(s * s));
}

inline Pair log(const Pair& x) {
  return log_of(x, x - 1);
}

inline Pair log1p(const Pair& x) {
  return log_of(x + 1, x);
}

template <Pair (*PerLogOfBase)()>
Pair log_to_base(const Pair& x) {
  return undefined(x.high < 0, log(x) * PerLogOfBase());
}

template <Pair (*LogOfBase)()>
Pair power_of_base(const Pair& x) {
  return exp(x * LogOfBase());
}

inline Pair raised_exp(const Pair& x) {
  return exp(x + ln_2() * kRaisedBits);
}

template <Pair (*LogOfBase)()>
Pair raised_power_of_base(const Pair& x) {
  return raised_exp(x * LogOfBase());
}

}  // namespace clproof::builtins::CLPROOF_ISA::pairs
