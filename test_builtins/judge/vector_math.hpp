#pragma once

#include <cstddef>

namespace clproof::builtins {

struct Arithmetic;

struct VectorRoutine {
  const char* name;
  // A Routine<double> that may work on up to three points beyond `count`.
  void (*evaluate)(const Arithmetic&, const double* const* operands, double* const* results,
                   std::size_t count);
};

// They need AVX2 and FMA. The last has no name.
extern const VectorRoutine kVectorRoutines[];

}  // namespace clproof::builtins
