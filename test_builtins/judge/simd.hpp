#pragma once

// All that the screen's vector routines need of an instruction set. On x86-64 it is only for files that are
// compiled for AVX2 and FMA, or with CLPROOF_AVX512 for that. Where CLPROOF_HAS_SIMD stays undefined, the
// screen has its scalar routines alone.

#include <cstddef>
#include <cstdint>

// So that the linker does not mix the copies of inline functions.
#ifdef CLPROOF_AVX512
#define CLPROOF_ISA avx512
#else
#define CLPROOF_ISA usual
#endif

#if defined(__AVX2__)
#include <immintrin.h>

#define CLPROOF_HAS_SIMD
#define CLPROOF_SLEEF(function, accuracy) Sleef_##function##d4_##accuracy##avx2

namespace clproof::builtins::CLPROOF_ISA::simd {

#ifdef CLPROOF_AVX512
// GCC 12 takes the forms without a mask to read an uninitialised value.
#define CLPROOF_INTRINSIC(name, ...) _mm512_maskz_##name##_pd(0xFF, __VA_ARGS__)
using Doubles = __m512d;
#else
#define CLPROOF_INTRINSIC(name, ...) _mm256_##name##_pd(__VA_ARGS__)
using Doubles = __m256d;
#endif

using Mask = decltype(Doubles{} < Doubles{});  // all bits set in the lanes where something holds

inline Doubles all(double value) {
  return value - Doubles{};
}

// a * b + c, rounded once.
inline Doubles fused(Doubles a, Doubles b, Doubles c) {
  return CLPROOF_INTRINSIC(fmadd, a, b, c);
}

inline Doubles square_root(Doubles x) {
  return CLPROOF_INTRINSIC(sqrt, x);
}

// These two give `b` if either is a NaN.
inline Doubles smaller(Doubles a, Doubles b) {
  return CLPROOF_INTRINSIC(min, a, b);
}

inline Doubles larger(Doubles a, Doubles b) {
  return CLPROOF_INTRINSIC(max, a, b);
}

#ifdef CLPROOF_AVX512
inline Doubles nearest_whole(Doubles x) {
  return CLPROOF_INTRINSIC(roundscale, x, _MM_FROUND_TO_NEAREST_INT | _MM_FROUND_NO_EXC);
}

inline bool any(Mask where) {
  return _mm512_movepi64_mask(__builtin_bit_cast(__m512i, where)) != 0;
}
#else
inline Doubles nearest_whole(Doubles x) {
  return CLPROOF_INTRINSIC(round, x, _MM_FROUND_TO_NEAREST_INT | _MM_FROUND_NO_EXC);
}

inline bool any(Mask where) {
  return _mm256_movemask_pd(__builtin_bit_cast(Doubles, where)) != 0;
}
#endif

// The powers of a tiny operand underflow inside a polynomial, which some processors take a hundred times
// longer over.
class QuickUnderflow {
 public:
  QuickUnderflow() { _mm_setcsr(saved_ | _MM_FLUSH_ZERO_ON); }
  ~QuickUnderflow() { _mm_setcsr(saved_); }
  QuickUnderflow(const QuickUnderflow&) = delete;
  QuickUnderflow& operator=(const QuickUnderflow&) = delete;

 private:
  unsigned saved_ = _mm_getcsr();
};

}  // namespace clproof::builtins::CLPROOF_ISA::simd

#elif defined(__aarch64__)
#include <arm_neon.h>

#define CLPROOF_HAS_SIMD
#define CLPROOF_SLEEF(function, accuracy) Sleef_##function##d2_##accuracy##advsimd

namespace clproof::builtins::CLPROOF_ISA::simd {

using Doubles = float64x2_t;
using Mask = decltype(Doubles{} < Doubles{});

inline Doubles all(double value) {
  return vdupq_n_f64(value);
}

inline Doubles fused(Doubles a, Doubles b, Doubles c) {
  return vfmaq_f64(c, a, b);
}

inline Doubles nearest_whole(Doubles x) {
  return vrndnq_f64(x);
}

inline Doubles square_root(Doubles x) {
  return vsqrtq_f64(x);
}

// NEON's own minimum and maximum treat a NaN alike on both sides.
inline Doubles smaller(Doubles a, Doubles b) {
  return a < b ? a : b;
}

inline Doubles larger(Doubles a, Doubles b) {
  return a > b ? a : b;
}

inline bool any(Mask where) {
  return (where[0] | where[1]) != 0;
}

// Arm's flushing would make zeros of subnormal operands too, so it stays off.
struct [[maybe_unused]] QuickUnderflow {};

}  // namespace clproof::builtins::CLPROOF_ISA::simd
#endif

#ifdef CLPROOF_HAS_SIMD
namespace clproof::builtins::CLPROOF_ISA::simd {

constexpr std::size_t kWidth = sizeof(Doubles) / sizeof(double);
using Words [[gnu::vector_size(sizeof(Doubles))]] = std::uint64_t;

inline Words bits_of(Doubles x) {
  return __builtin_bit_cast(Words, x);
}

inline Doubles from_bits(Words bits) {
  return __builtin_bit_cast(Doubles, bits);
}

inline Doubles load(const double* from) {
  Doubles x;
  __builtin_memcpy(&x, from, sizeof x);
  return x;
}

inline void store(double* to, Doubles x) {
  __builtin_memcpy(to, &x, sizeof x);
}

// In each lane, the entry of a table at that lane's index.
template <class Table>
Doubles look_up(Words index, const Table& entry) {
  Doubles found{};
  for (std::size_t lane = 0; lane < kWidth; ++lane) found[lane] = entry(index[lane]);
  return found;
}

inline Doubles magnitude(Doubles x) {
  return from_bits(bits_of(x) & ~bits_of(all(-0.0)));
}

// Of a positive number, with the bias.
inline Words exponent_field(Doubles x) {
  return bits_of(x) >> 52;
}

// The power of two whose exponent field is the lowest bits of `field`.
inline Doubles with_exponent_field(Words field) {
  return from_bits(field << 52);
}

}  // namespace clproof::builtins::CLPROOF_ISA::simd
#endif
