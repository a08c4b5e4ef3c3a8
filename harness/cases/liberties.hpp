#pragma once

#include <string_view>

namespace clproof {

// What build options allow a compiler [OpenCL API, "Compiler Options"].
struct Liberties {
  bool flushes = false;         // subnormal floats and doubles
  bool assumes_finite = false;  // no operand or result is an infinity or a NaN
  bool ignores_zero_signs = false;
  bool uses_mad = false;   // for a * b + c
  bool is_unsafe = false;  // all of the above, the relaxed limits, and reordering
};

Liberties liberties_of(std::string_view options);

}  // namespace clproof
