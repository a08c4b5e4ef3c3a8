// On x86-64 this is compiled for AVX2. It must use no inline function that other files use too, or the linker
// could give them this file's copy, which older processors cannot run.

#include "judge/pair_math.hpp"

#include "judge/simd.hpp"

#ifdef CLPROOF_HAS_SIMD
#include "judge/pairs.hpp"
#endif

namespace clproof::builtins {

#ifdef CLPROOF_HAS_SIMD
namespace {

using namespace pairs;

Pair pi() {
  return {0x1.921fb54442d18p+1, 0x1.1a62633145c07p-53};
}
Pair per_pi() {
  return {0x1.45f306dc9c883p-2, -0x1.6b01ec5417056p-56};
}
Pair ln_2() {
  return {0x1.62e42fefa39efp-1, 0x1.abc9e3b39803fp-56};
}
Pair per_ln_2() {
  return {0x1.71547652b82fep+0, 0x1.777d0ffda0d24p-56};
}
Pair ln_10() {
  return {0x1.26bb1bbb55516p+1, -0x1.f48ad494ea3e9p-53};
}
Pair per_ln_10() {
  return {0x1.bcb7b1526e50ep-2, 0x1.95355baaafad3p-57};
}

Pair certainly(double result, Mask where, const Pair& other) {
  return select(where, {result, kCertain}, other);
}

Pair undefined(Mask where, const Pair& other) {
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
Exponential split_exponential(const Pair& x) {
  const Doubles k = nearest_whole(x.high * per_ln_2().high);
  const Pair r = x - k * ln_2();
  // Adding this leaves a whole number in the lowest bits, as a biased exponent.
  const Doubles biased = smaller(larger(k, all(-1022)), all(1023)) + (0x1p52 + 1023);
  return {with_exponent_field(bits_of(biased)), r * series<exponential_divisor, 15>(r)};
}

// Even half of e^x overflows from here on.
Pair with_overflow(Doubles x, const Pair& result) {
  return certainly(__builtin_inf(), x > 712, result);
}

Pair exp(const Pair& x) {
  const auto [power, rest] = split_exponential(x);
  return with_overflow(x.high, certainly(0, x.high < -770, scaled(rest + 1, power)));
}

// From here on, e^-x is nothing beside 1.
constexpr double kVanishing = 200;

Pair expm1(const Pair& x) {
  const auto [power, rest] = split_exponential(larger(x.high, all(-kVanishing)));
  return with_overflow(x.high, scaled(rest, power) + exact_sum(power, all(-1)));
}

Pair sinh(const Pair& x) {
  const Pair grown = expm1(magnitude(x.high));
  return negated(x.high < 0, with_overflow(magnitude(x.high), scaled(grown + grown / (grown + 1), all(0.5))));
}

Pair cosh(const Pair& x) {
  const Pair power = exp(magnitude(x.high));
  return with_overflow(magnitude(x.high), scaled(power + 1 / power, all(0.5)));
}

Pair tanh(const Pair& x) {
  const Pair grown = expm1(smaller(2 * magnitude(x.high), all(kVanishing)));
  return negated(x.high < 0, grown / (grown + 2));
}

// x = 2^k (1 + u) with 1 + u from 1 / sqrt(2) to sqrt(2), and log(1 + u) = 2 atanh(u / (2 + u)). Where k is
// 0, u is `x_less_1`, which may have bits that x has lost.
Pair log_of(const Pair& x, const Pair& x_less_1) {
  const Words up_to_one = bits_of(all(1)) - bits_of(all(0x1.6a09e667f3bcdp-1));
  const Words biased = (bits_of(x.high) + up_to_one) >> 52;
  const Doubles k = from_bits(biased | bits_of(all(0x1p52))) - (0x1p52 + 1023);
  const Doubles per_power = with_exponent_field(2046 - biased);
  const Pair u = select(k == 0, x_less_1, scaled(x, per_power) - 1);
  // The series would give a number for the logarithm of zero.
  const Pair s = select(x.high == 0, __builtin_nan(""), u / (u + 2));
  return undefined(x.high < 0, k * ln_2() + scaled(s, all(2)) * series<odd_divisor, 14>(s * s));
}

Pair log(const Pair& x) {
  return log_of(x, x - 1);
}

Pair log1p(const Pair& x) {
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

Pair raised_exp(const Pair& x) {
  return exp(x + ln_2() * kRaisedBits);
}

template <Pair (*LogOfBase)()>
Pair raised_power_of_base(const Pair& x) {
  return raised_exp(x * LogOfBase());
}

Pair asinh(const Pair& x) {
  const Pair square = x * x;
  return negated(x.high < 0, log1p(magnitude(x.high) + square / (root(square + 1) + 1)));
}

Pair acosh(const Pair& x) {
  return undefined(x.high < 1, log1p((x - 1) + root((x - 1) * (x + 1))));
}

Pair atanh(const Pair& x) {
  const Doubles size = magnitude(x.high);
  return undefined(size > 1, negated(x.high < 0, scaled(log1p(2 * size / (Pair(1) - size)), all(0.5))));
}

Pair powr(const Pair& x, const Pair& y) {
  return undefined(x.high < 0, exp(log(x) * y));
}

Pair pow(const Pair& x, const Pair& y) {
  const Mask is_negative = x.high < 0;
  return undefined(is_negative & (nearest_whole(y.high) != y.high),
                   negated(is_negative & is_odd(y.high), powr(magnitude(x.high), y)));
}

Pair rootn(const Pair& x, const Pair& n) {
  const Mask is_negative = x.high < 0;
  return undefined(is_negative & ~is_odd(n.high), negated(is_negative, exp(log(magnitude(x.high)) / n)));
}

Pair cbrt(const Pair& x) {
  return rootn(x, 3);
}

// An angle in half turns, as a sum in which each term may cancel those before it. The first is at most 4.
struct HalfTurns {
  Pair leading;
  Pair second = 0;
  Pair third = 0;
};

Doubles modulo_two(Doubles x) {
  return x - 2 * nearest_whole(x * 0.5);
}

HalfTurns from_half_turns(const Pair& x) {
  return {modulo_two(x.high)};
}

// Payne and Hanek, "Radian reduction for trigonometric functions" (1983). No double comes closer than 2^-62
// to a multiple of a quarter turn. The table's 212 bits leave an error below 2^-155.
HalfTurns from_radians(const Pair& x) {
  const Words exponent = exponent_field(smaller(larger(magnitude(x.high), all(1)), all(kMostPair))) - 1023;
  const Doubles significand = x.high * with_exponent_field(1023 - exponent);
  const auto& rows = pair_tables().half_turns;
  const auto times_part = [&](int k) {
    return exact_product(significand, look_up(exponent, [&](std::uint64_t row) { return rows[row][k]; }));
  };
  const Pair first = times_part(0);
  const Pair second = times_part(1);
  const Pair within_turn = exact_sum(modulo_two(first.high), first.low);
  return {exact_sum(within_turn.high, second.high), exact_sum(within_turn.low, second.low),
          times_part(2) + times_part(3)};
}

Pair sine(const HalfTurns& angle, double more_half_turns) {
  const Pair leading = exact_sum(angle.leading.high, all(more_half_turns));
  const Doubles whole = nearest_whole(leading.high);
  const Pair rest =
      exact_sum(leading.high - whole, leading.low) + angle.leading.low + angle.second + angle.third;
  const Pair r = negated(is_odd(whole), rest * pi());
  return r * series<sine_divisor, 12>(-r * r);
}

template <HalfTurns (*Reduce)(const Pair&)>
Pair sin(const Pair& x) {
  return sine(Reduce(x), 0);
}

template <HalfTurns (*Reduce)(const Pair&)>
Pair cos(const Pair& x) {
  return sine(Reduce(x), 0.5);
}

template <HalfTurns (*Reduce)(const Pair&)>
Pair tan(const Pair& x) {
  const HalfTurns angle = Reduce(x);
  return sine(angle, 0) / sine(angle, 0.5);
}

// With t the smaller size over the larger and c the nearest quarter, atan(t) = atan(c) + atan(u), where
// u = (t - c) / (1 + t c) is at most 1/8.
Pair atan2(const Pair& y, const Pair& x) {
  const Pair height = negated(y.high < 0, y);
  const Pair width = negated(x.high < 0, x);
  const Mask is_steep = height.high > width.high;
  const Pair t = select(is_steep, width, height) / select(is_steep, height, width);
  // The order of the operands turns a NaN into 4.
  const Doubles quarters = smaller(nearest_whole(4 * t.high), all(4));
  const Pair u = (t - quarters * 0.25) / (t * (quarters * 0.25) + 1);
  Pair angle = 0;
  const auto& known = pair_tables().arctangents;
  for (int k = 1; k <= 4; ++k) angle = select(quarters == all(k), {known[k][0], known[k][1]}, angle);
  angle = angle + u * series<odd_divisor, 11>(-u * u);
  angle = select(is_steep, scaled(pi(), all(0.5)) - angle, angle);
  return negated(y.high < 0, select(x.high < 0, pi() - angle, angle));
}

template <bool InHalfTurns>
Pair angle_of(const Pair& y, const Pair& x) {
  return InHalfTurns ? atan2(y, x) * per_pi() : atan2(y, x);
}

template <bool InHalfTurns>
Pair atan(const Pair& x) {
  return angle_of<InHalfTurns>(x, 1);
}

template <bool InHalfTurns>
Pair asin(const Pair& x) {
  return undefined(magnitude(x.high) > 1, angle_of<InHalfTurns>(x, root((1 - x) * (x + 1))));
}

template <bool InHalfTurns>
Pair acos(const Pair& x) {
  return undefined(magnitude(x.high) > 1, angle_of<InHalfTurns>(root((1 - x) * (x + 1)), x));
}

// Stirling's series is within 2^-70 from 16 on, and gamma(x) = gamma(x + 16) / (x (x + 1) ... (x + 15)).
// For a negative x, gamma(x) = pi / (sinpi(x) gamma(1 - x)).
Pair tgamma(const Pair& x) {
  constexpr int kShift = 16;
  // B(2k) / (2k (2k - 1)) for the Bernoulli numbers B, from k = 9 down to 2.
  constexpr double kTerms[] = {43867.0 / 244188, -3617.0 / 122400, 1.0 / 156,  -691.0 / 360360,
                               1.0 / 1188,       -1.0 / 1680,      1.0 / 1260, -1.0 / 360};
  const Pair log_of_root_of_two_pi{0x1.d67f1c864beb5p-1, -0x1.65b5a1b7ff5dfp-55};

  const Mask is_negative = x.high < 0;
  const Pair positive = select(is_negative, 1 - x, x);
  const Mask is_small = positive.high < all(kShift);
  Pair product = 1;
  if (any(is_small)) {
    for (int k = 0; k < kShift; ++k) product = product * select(is_small, positive + k, 1);
  }
  const Pair z = select(is_small, positive + kShift, positive);
  const Pair per_z = 1 / z;
  Doubles tail{};
  for (const double term : kTerms) tail = (tail + term) * (per_z.high * per_z.high);
  const Pair logarithm = (z - 0.5) * log(z) - z + log_of_root_of_two_pi + per_z / 12 + per_z.high * tail;
  const auto [power, rest] = split_exponential(negated(is_negative, logarithm));
  const Pair factor = select(is_negative, pi() * product / sin<from_half_turns>(x), 1 / product);
  // A clamped power could come back into range.
  const Pair result = select(logarithm.high < 700, scaled((rest + 1) * factor, power), __builtin_nan(""));
  return certainly(
      __builtin_inf(), x.high > 172,
      undefined(is_negative & (nearest_whole(x.high) == x.high), certainly(0, x.high < -190, result)));
}

template <auto Function>
__attribute__((flatten)) void each(const double* const* in, double* high, double* low, std::size_t count) {
  const QuickUnderflow flushing;
  for (std::size_t i = 0; i < count; i += kWidth) {
    Pair result = load(in[0] + i);
    if constexpr (requires { Function(result); }) {
      result = Function(result);
    } else {
      result = Function(result, load(in[1] + i));
    }
    store(high + i, result.high);
    store(low + i, result.low);
  }
}

}  // namespace
#endif

const NamedPairRoutine kPairRoutines[] = {
#ifdef CLPROOF_HAS_SIMD
    {"acos", each<acos<false>>},
    {"acosh", each<acosh>},
    {"acospi", each<acos<true>>},
    {"asin", each<asin<false>>},
    {"asinh", each<asinh>},
    {"asinpi", each<asin<true>>},
    {"atan", each<atan<false>>},
    {"atan2", each<angle_of<false>>},
    {"atan2pi", each<angle_of<true>>},
    {"atanh", each<atanh>},
    {"atanpi", each<atan<true>>},
    {"cbrt", each<cbrt>},
    {"cos", each<cos<from_radians>>},
    {"cosh", each<cosh>},
    {"cospi", each<cos<from_half_turns>>},
    {"exp", each<exp>, each<raised_exp>},
    {"exp10", each<power_of_base<ln_10>>, each<raised_power_of_base<ln_10>>},
    {"exp2", each<power_of_base<ln_2>>, each<raised_power_of_base<ln_2>>},
    {"expm1", each<expm1>},
    {"log", each<log>},
    {"log10", each<log_to_base<per_ln_10>>},
    {"log1p", each<log1p>},
    {"log2", each<log_to_base<per_ln_2>>},
    {"pow", each<pow>},
    {"pown", each<pow>},
    {"powr", each<powr>},
    {"rootn", each<rootn>},
    {"sin", each<sin<from_radians>>},
    {"sinh", each<sinh>},
    {"sinpi", each<sin<from_half_turns>>},
    {"tan", each<tan<from_radians>>},
    {"tanh", each<tanh>},
    {"tanpi", each<tan<from_half_turns>>},
    {"tgamma", each<tgamma>},
#endif
    {nullptr, nullptr}};

}  // namespace clproof::builtins
