// Compiled for AVX2. It must use no inline function that other files use too, or the linker could give them
// this file's copy, which older processors cannot run.

#include "judge/vector_math.hpp"

#ifdef __AVX2__
#include <sleef.h>

#include <numbers>

#include "judge/flush_to_zero.hpp"
#endif

namespace clproof::builtins {

#ifdef __AVX2__
namespace {

// No operand or result of these is so small that flushing changes it.
template <auto Function>
void unary(const Arithmetic& /*unused*/, const double* const* in, double* const* out, std::size_t count) {
  const FlushToZero flushing;
  for (std::size_t i = 0; i < count; i += 4)
    _mm256_storeu_pd(out[0] + i, Function(_mm256_loadu_pd(in[0] + i)));
}

template <auto Function>
void binary(const Arithmetic& /*unused*/, const double* const* in, double* const* out, std::size_t count) {
  const FlushToZero flushing;
  for (std::size_t i = 0; i < count; i += 4) {
    _mm256_storeu_pd(out[0] + i, Function(_mm256_loadu_pd(in[0] + i), _mm256_loadu_pd(in[1] + i)));
  }
}

// Taylor's series of 2^x, from the term of an order on. It is within 2^-41 up to a half.
template <int Order = 0>
__m256d power_series(__m256d x) {
  constexpr double kCoefficient = [] {
    double coefficient = 1;
    for (int k = 1; k <= Order; ++k) coefficient *= std::numbers::ln2 / k;
    return coefficient;
  }();
  if constexpr (Order == 10) {
    return _mm256_set1_pd(kCoefficient);
  } else {
    return _mm256_fmadd_pd(power_series<Order + 1>(x), x, _mm256_set1_pd(kCoefficient));
  }
}

// 2^(x * factor), with only as many bits as a float's screen needs.
void exponential(double factor, const double* in, double* out, std::size_t count) {
  // Adding this rounds to a whole number, and leaves that in the lowest bits as a biased exponent.
  const __m256d rounder = _mm256_set1_pd(0x1.8p52 + 1023);
  // Beyond it every float is zero or infinite. NaN passes through.
  const __m256d end = _mm256_set1_pd(600);
  for (std::size_t i = 0; i < count; i += 4) {
    const __m256d x = _mm256_loadu_pd(in + i);
    const __m256d power = _mm256_max_pd(-end, _mm256_min_pd(end, x * factor));
    const __m256d whole = power + rounder;
    const __m256d scale = _mm256_castsi256_pd(_mm256_slli_epi64(_mm256_castpd_si256(whole), 52));
    const __m256d vanishes = _mm256_cmp_pd(x, _mm256_set1_pd(-__builtin_inf()), _CMP_EQ_OQ);
    _mm256_storeu_pd(out + i, _mm256_andnot_pd(vanishes, power_series(power - (whole - rounder)) * scale));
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
__m256d sine_series(__m256d square) {
  constexpr double kCoefficient = [] {
    double coefficient = 1;
    for (int k = 2; k <= Order; k += 2) coefficient /= -k * (k + 1);
    return coefficient;
  }();
  if constexpr (Order == 18) {
    return _mm256_set1_pd(kCoefficient);
  } else {
    return _mm256_fmadd_pd(sine_series<Order + 2>(square), square, _mm256_set1_pd(kCoefficient));
  }
}

// SLEEF takes four times as long over a huge angle, which a third of all floats are. Their 24 bits allow a
// shorter way to the number of half turns.
template <bool IsCosine>
void sine(const Arithmetic& /*unused*/, const double* const* in, double* const* out, std::size_t count) {
  const FlushToZero flushing;
  const HalfTurnFactors& factors = half_turn_factors();
  const __m256d sign_bit = _mm256_set1_pd(-0.0);
  const __m256d one = _mm256_set1_pd(1);
  // Adding this rounds to a whole number, and leaves that in the lowest bits.
  const __m256d rounder = _mm256_set1_pd(0x1.8p52);
  __m256i gathered = _mm256_set1_epi64x(-1);
  __m256d high = one;
  __m256d low = one;
  for (std::size_t i = 0; i < count; i += 4) {
    const __m256d x = _mm256_loadu_pd(in[0] + i);
    const __m256d size = _mm256_andnot_pd(sign_bit, x);
    const __m256d in_table = _mm256_min_pd(_mm256_max_pd(size, one), _mm256_set1_pd(0x1p127));
    const __m256i exponent = _mm256_srli_epi64(_mm256_castpd_si256(in_table), 52) - 1023;
    // A gather is slow, and the points of a sweep have one exponent for long.
    if (_mm256_movemask_epi8(_mm256_cmpeq_epi64(exponent, gathered)) != -1) {
      gathered = exponent;
      high = _mm256_i64gather_pd(factors.high, exponent, sizeof(double));
      low = _mm256_i64gather_pd(factors.low, exponent, sizeof(double));
    }

    // With a positive product, the cosine's quarter turn is taken off without error.
    const __m256d operand = IsCosine ? size : x;
    const __m256d product = operand * high;
    const __m256d lost = _mm256_fmadd_pd(operand, low, _mm256_fmsub_pd(operand, high, product));
    const __m256d turns = IsCosine ? 0.5 - product : product;
    const __m256d whole = turns + rounder;
    const __m256d rest = (turns - (whole - rounder)) + (IsCosine ? -lost : lost);
    const __m256d odd = _mm256_castsi256_pd(_mm256_slli_epi64(_mm256_castpd_si256(whole), 63));
    const __m256d angle = _mm256_xor_pd(rest * 0x1.921fb54442d18p1, odd);
    // A small angle stays as it is, and so does the sign of a zero.
    const __m256d reduced =
        IsCosine ? angle : _mm256_blendv_pd(angle, x, _mm256_cmp_pd(size, one, _CMP_LT_OQ));
    _mm256_storeu_pd(out[0] + i, reduced * sine_series(reduced * reduced));
  }
}

}  // namespace
#endif

const VectorRoutine kVectorRoutines[] = {
#ifdef __AVX2__
    {"acos", unary<Sleef_acosd4_u35avx2>},
    {"asin", unary<Sleef_asind4_u35avx2>},
    {"atan", unary<Sleef_atand4_u35avx2>},
    {"atan2", binary<Sleef_atan2d4_u35avx2>},
    {"cbrt", unary<Sleef_cbrtd4_u35avx2>},
    {"cos", sine<true>},
    {"exp", exponential<kLog2OfE>},
    {"exp10", exponential<kLog2OfTen>},
    {"exp2", exponential<kLog2OfTwo>},
    {"log", unary<Sleef_logd4_u35avx2>},
    {"log10", unary<Sleef_log10d4_u10avx2>},
    {"log2", unary<Sleef_log2d4_u10avx2>},
    {"sin", sine<false>},
    {"tan", unary<Sleef_tand4_u35avx2>},
#endif
    {nullptr, nullptr}};

}  // namespace clproof::builtins
