#pragma once

#include <xmmintrin.h>

namespace clproof::builtins {

// The powers of a tiny operand underflow inside a polynomial, which some processors take a hundred times
// longer over.
class FlushToZero {
 public:
  FlushToZero() { _mm_setcsr(saved_ | _MM_FLUSH_ZERO_ON); }
  ~FlushToZero() { _mm_setcsr(saved_); }
  FlushToZero(const FlushToZero&) = delete;
  FlushToZero& operator=(const FlushToZero&) = delete;

 private:
  unsigned saved_ = _mm_getcsr();
};

}  // namespace clproof::builtins
