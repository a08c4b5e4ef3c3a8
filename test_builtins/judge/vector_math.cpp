// Compiled for AVX2. It must use no inline function that other files use too, or the linker could give them
// this file's copy, which older processors cannot run.

#include "judge/vector_math.hpp"

#ifdef __AVX2__
#include <sleef.h>
#endif

namespace clproof::builtins {

#ifdef __AVX2__
namespace {

template <auto Function>
void unary(const Arithmetic& /*unused*/, const double* const* in, double* const* out, std::size_t count) {
  for (std::size_t i = 0; i < count; i += 4)
    _mm256_storeu_pd(out[0] + i, Function(_mm256_loadu_pd(in[0] + i)));
}

template <auto Function>
void binary(const Arithmetic& /*unused*/, const double* const* in, double* const* out, std::size_t count) {
  for (std::size_t i = 0; i < count; i += 4) {
    _mm256_storeu_pd(out[0] + i, Function(_mm256_loadu_pd(in[0] + i), _mm256_loadu_pd(in[1] + i)));
  }
}

// Half of all floats lie where exp is 0, 1 or infinite as a float. Within these ends it still is, and no
// subnormal double slows the processor down. NaN passes through.
template <auto Function, int End>
__m256d clamped(__m256d x) {
  return Function(_mm256_max_pd(_mm256_set1_pd(-End), _mm256_min_pd(_mm256_set1_pd(End), x)));
}

// An infinity keeps its exact result.
template <auto Function, int End>
__m256d exponential(__m256d x) {
  const __m256d vanishes = _mm256_cmp_pd(x, _mm256_set1_pd(-__builtin_inf()), _CMP_EQ_OQ);
  return _mm256_andnot_pd(vanishes, clamped<Function, End>(x));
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
    {"cos", unary<Sleef_cosd4_u35avx2>},
    {"exp", unary<exponential<Sleef_expd4_u10avx2, 400>>},
    {"exp10", unary<exponential<Sleef_exp10d4_u10avx2, 200>>},
    {"exp2", unary<exponential<Sleef_exp2d4_u10avx2, 600>>},
    {"log", unary<Sleef_logd4_u35avx2>},
    {"log10", unary<Sleef_log10d4_u10avx2>},
    {"log2", unary<Sleef_log2d4_u10avx2>},
    {"sin", unary<Sleef_sind4_u35avx2>},
    {"tan", unary<Sleef_tand4_u35avx2>},
#endif
    {nullptr, nullptr}};

}  // namespace clproof::builtins
