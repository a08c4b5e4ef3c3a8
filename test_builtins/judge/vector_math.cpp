// On x86-64 this is compiled for AVX2. It must use no inline function that other files use too, or the linker
// could give them this file's copy, which older processors cannot run.

#include "judge/vector_math.hpp"

#include "judge/simd.hpp"

#ifdef CLPROOF_HAS_SIMD
#include <sleef.h>

#include <numbers>
#endif

namespace clproof::builtins {

#ifdef CLPROOF_HAS_SIMD
namespace {

using namespace CLPROOF_ISA::simd;

// No operand or result of these is so small that flushing changes it.
template <auto Function>
void unary(const Arithmetic& /*unused*/, const double* const* in, double* const* out, std::size_t count) {
  const QuickUnderflow flushing;
  for (std::size_t i = 0; i < count; i += kWidth) store(out[0] + i, Function(load(in[0] + i)));
}

template <auto Function>
void binary(const Arithmetic& /*unused*/, const double* const* in, double* const* out, std::size_t count) {
  const QuickUnderflow flushing;
  for (std::size_t i = 0; i < count; i += kWidth) {
    store(out[0] + i, Function(load(in[0] + i), load(in[1] + i)));
  }
}

// Taylor's series of 2^x, from the term of an order on. It is within 2^-41 up to a half if its last order is
// 10, and up to kTinyPower if that is 1.
constexpr double kTinyPower = 0x1p-21;
template <int Last, int Order = 0>
Doubles power_series(Doubles x) {
  constexpr double kCoefficient = [] {
    double coefficient = 1;
    for (int k = 1; k <= Order; ++k) coefficient *= std::numbers::ln2 / k;
    return coefficient;
  }();
  if constexpr (Order == Last) {
    return all(kCoefficient);
  } else {
    return fused(power_series<Last, Order + 1>(x), x, all(kCoefficient));
  }
}

// 2^(x * factor), with only as many bits as a float's screen needs.
void exponential(double factor, const double* in, double* out, std::size_t count) {
  // Adding this rounds to a whole number, and leaves that in the lowest bits as a biased exponent.
  const Doubles rounder = all(0x1.8p52 + 1023);
  // Beyond it every float is zero or infinite. NaN passes through. A whole number would give a power of two,
  // beside which the screen clears nothing else.
  const Doubles end = all(600 + kTinyPower);
  for (std::size_t i = 0; i < count; i += kWidth) {
    const Doubles x = load(in + i);
    const Doubles power = larger(-end, smaller(end, x * factor));
    const Doubles whole = power + rounder;
    const Doubles rest = power - (whole - rounder);
    // Seven floats in eight are tiny or beyond the end.
    const Doubles series = any(magnitude(rest) > kTinyPower) ? power_series<10>(rest) : power_series<1>(rest);
    const Doubles result = series * with_exponent_field(bits_of(whole));
    store(out + i, x == -__builtin_inf() ? Doubles{} : result);
  }
}

template <const double& Factor>
void exponential(const Arithmetic& /*unused*/, const double* const* in, double* const* out,
                 std::size_t count) {
  exponential(Factor, in[0], out[0], count);
}

constexpr double kLog2OfTwo = 1;
constexpr double kLog2OfE = std::numbers::log2e;
constexpr double kLog2OfTen = std::numbers::ln10 / std::numbers::ln2;

// Taylor's series of sin(x) / x, from the term of an order on. It is within 2^-51 up to a quarter turn.
template <int Order = 0>
Doubles sine_series(Doubles square) {
  constexpr double kCoefficient = [] {
    double coefficient = 1;
    for (int k = 2; k <= Order; k += 2) coefficient /= -k * (k + 1);
    return coefficient;
  }();
  if constexpr (Order == 18) {
    return all(kCoefficient);
  } else {
    return fused(sine_series<Order + 2>(square), square, all(kCoefficient));
  }
}

// SLEEF takes four times as long over a huge angle, which a third of all floats are. Their 24 bits allow a
// shorter way to the number of half turns.
template <bool IsCosine>
void sine(const Arithmetic& /*unused*/, const double* const* in, double* const* out, std::size_t count) {
  const QuickUnderflow flushing;
  const HalfTurnFactors& factors = half_turn_factors();
  const Doubles one = all(1);
  // Adding this rounds to a whole number, and leaves that in the lowest bits.
  const Doubles rounder = all(0x1.8p52);
  Words gathered = ~Words{};
  Doubles high = one;
  Doubles low = one;
  for (std::size_t i = 0; i < count; i += kWidth) {
    const Doubles x = load(in[0] + i);
    const Doubles size = magnitude(x);
    const Doubles in_table = smaller(larger(size, one), all(0x1p127));
    const Words exponent = exponent_field(in_table) - 1023;
    // A gather is slow, and the points of a sweep have one exponent for long.
    if (any(exponent != gathered)) {
      gathered = exponent;
      high = look_up(exponent, [&](std::uint64_t row) { return factors.high[row]; });
      low = look_up(exponent, [&](std::uint64_t row) { return factors.low[row]; });
    }

    // With a positive product, the cosine's quarter turn is taken off without error.
    const Doubles operand = IsCosine ? size : x;
    const Doubles product = operand * high;
    const Doubles lost = fused(operand, low, fused(operand, high, -product));
    const Doubles turns = IsCosine ? 0.5 - product : product;
    const Doubles whole = turns + rounder;
    const Doubles rest = (turns - (whole - rounder)) + (IsCosine ? -lost : lost);
    const Words sign_if_odd = bits_of(whole) << 63;
    const Doubles angle = from_bits(bits_of(rest * 0x1.921fb54442d18p1) ^ sign_if_odd);
    // A small angle stays as it is, and so does the sign of a zero.
    const Doubles reduced = IsCosine ? angle : (size < one ? x : angle);
    store(out[0] + i, reduced * sine_series(reduced * reduced));
  }
}

}  // namespace
#endif

const VectorRoutine kVectorRoutines[] = {
#ifdef CLPROOF_HAS_SIMD
    {"acos", unary<CLPROOF_SLEEF(acos, u35)>},
    {"asin", unary<CLPROOF_SLEEF(asin, u35)>},
    {"atan", unary<CLPROOF_SLEEF(atan, u35)>},
    {"atan2", binary<CLPROOF_SLEEF(atan2, u35)>},
    {"cbrt", unary<CLPROOF_SLEEF(cbrt, u35)>},
    {"cos", sine<true>},
    {"exp", exponential<kLog2OfE>},
    {"exp10", exponential<kLog2OfTen>},
    {"exp2", exponential<kLog2OfTwo>},
    {"log", unary<CLPROOF_SLEEF(log, u35)>},
    {"log10", unary<CLPROOF_SLEEF(log10, u10)>},
    {"log2", unary<CLPROOF_SLEEF(log2, u10)>},
    {"sin", sine<false>},
    {"tan", unary<CLPROOF_SLEEF(tan, u35)>},
#endif
    {nullptr, nullptr}};

}  // namespace clproof::builtins
