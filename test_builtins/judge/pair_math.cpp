// On x86-64 this is compiled for AVX2, and once more for AVX-512. It must use no inline function that other
// files use too, or the linker could give them this file's copy, which older processors cannot run.

#include "judge/pair_math.hpp"

#include "judge/simd.hpp"

#ifdef CLPROOF_HAS_SIMD
#include "judge/pair_exponentials.hpp"
#endif

namespace clproof::builtins {

#ifdef CLPROOF_HAS_SIMD
namespace {

using namespace CLPROOF_ISA::pairs;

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

constexpr double error_divisor(int k) {
  return factorial(k) * (2 * k + 1);
}

// Taylor's series, for |x| <= 0.5.
Pair small_erf(const Pair& x) {
  return Pair{0x1.20dd750429b6dp+0, 0x1.1ae3a914fed80p-56} * x * series<error_divisor, 14>(-(x * x));
}

// The trapezoidal rule with the step h, for x >= 0.5 (Matta and Reichel, 1971). It errs by e^(-pi^2 / h^2):
//
//   erfc(x) = 2 h x e^(-x^2) / pi * (1 / (2 x^2) + the sum for n >= 1 of e^(-n^2 h^2) / (n^2 h^2 + x^2))
//             - 2 / (e^(2 pi x / h) - 1)
//
// The last term, of a pole, belongs only to x < pi / h, and is too small to count from x = 6 on.
Pair large_erfc(const Pair& x) {
  constexpr double kStep = 7.0 / 16;
  constexpr int kNodesInPairs = 7;
  constexpr double kWeights[][2] = {
      {0x1.a6cede9f70468p-1, -0x1.2eff4c77638a1p-56},   {0x1.dc3448110daaep-2, -0x1.61c5f183ad4bep-58},
      {0x1.6dc1305420a79p-3, 0x1.0949b9f4fb6f6p-57},    {0x1.7f251ab1af77bp-5, 0x1.d55308822f7c4p-59},
      {0x1.11b4852eaa984p-7, -0x1.c4ef3ce1b3151p-65},   {0x1.0aac5c46eedb6p-10, -0x1.2cd26a55116c2p-65},
      {0x1.625dd3bbe4b61p-14, 0x1.c6a92f85d5c34p-68},   {0x1.411fb0da07713p-18, 0x1.94e94ed013199p-72},
      {0x1.8ce38dc5ae5ddp-23, 0x1.96de00144fda0p-78},   {0x1.4e8322cdbc100p-28, -0x1.4c6c029832e6bp-82},
      {0x1.808806e465fddp-34, -0x1.6740991d7e7a2p-88},  {0x1.2d7026e60ab5ep-40, -0x1.7df737fece9f6p-96},
      {0x1.42492928e267cp-47, -0x1.6b79db9818794p-101}, {0x1.d5f5bc1c24081p-55, 0x1.aa0fc714eaa47p-109},
      {0x1.d3556d8de0983p-63, -0x1.3197271f3bc8cp-117}, {0x1.3ce9b9de78f85p-71, 0x1.57c5ae581a407p-128}};
  const Pair square = x * x;
  Pair sum = 0.5 / square;
  Doubles tail{};
  int n = 0;
  for (const auto& [high, low] : kWeights) {
    const double node = ++n * kStep;
    if (n <= kNodesInPairs) sum = sum + Pair(high, low) / (square + node * node);
    if (n > kNodesInPairs) tail += high / (square.high + node * node);
  }
  const Pair rule = (sum + tail) * x * (per_pi() * (2 * kStep)) * exp(-square);
  const Mask has_pole = x.high < 6;
  return any(has_pole) ? rule - select(has_pole, 2 / (exp(pi() * x / (kStep / 2)) - 1), 0) : rule;
}

Pair erf(const Pair& x) {
  const Doubles size = magnitude(x.high);
  const Mask is_large = size > 0.5;
  if (!any(is_large)) return small_erf(x);
  return select(is_large, negated(x.high < 0, 1 - large_erfc(smaller(size, all(15)))), small_erf(x));
}

Pair erfc(const Pair& x) {
  const Doubles size = magnitude(x.high);
  const Pair rest = large_erfc(select(x.high < -15, 15, size));
  const Pair result = certainly(0, x.high > 27.7, select(x.high < 0, 2 - rest, rest));
  return any(size < 0.5) ? select(size < 0.5, 1 - small_erf(x), result) : result;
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

const NamedPairRoutine CLPROOF_ISA::kPairRoutines[] = {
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
    {"erf", each<erf>},
    {"erfc", each<erfc>},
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
