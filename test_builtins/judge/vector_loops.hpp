#pragma once

#include <bit>

#include "numbers/types.hpp"

// For a loop without branches, which is then compiled for several widths of vectors and picked at run time.
#ifdef __x86_64__
#define CLPROOF_WIDEST_VECTORS __attribute__((target_clones("avx512f", "avx2", "default")))
#else
#define CLPROOF_WIDEST_VECTORS
#endif

// For what such a loop calls.
#define CLPROOF_INLINE __attribute__((always_inline)) inline

namespace clproof::builtins {

// The largest power of two that is not above the size of a normal `value`.
CLPROOF_INLINE double binade(double value) {
  return std::bit_cast<double>(std::bit_cast<Bits>(value) & infinity_bits(Type::kDouble));
}

}  // namespace clproof::builtins
