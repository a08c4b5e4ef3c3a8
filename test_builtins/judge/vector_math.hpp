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

// For each exponent of a float from 0 on: 1/pi in two parts, without the leading bits that would only add
// whole turns to its product with such a float.
struct HalfTurnFactors {
  static constexpr int kExponents = 128;
  double high[kExponents];
  double low[kExponents];
};

const HalfTurnFactors& half_turn_factors();

// On x86-64 they need AVX2 and FMA. The last has no name.
extern const VectorRoutine kVectorRoutines[];

}  // namespace clproof::builtins
