#pragma once

#include <cstddef>

namespace clproof::builtins {

// Gives each result of a function of doubles as high + low, to about 2^-63 of it. That holds only if the
// operands and `high` all lie from kLeastPair to kMostPair in size, or if `low` is +-kCertain: then the
// result is beyond doubt a NaN, or so large or small that it rounds to `high`. It may work on up to seven
// points beyond `count`.
using PairRoutine = void (*)(const double* const* operands, double* high, double* low, std::size_t count);

constexpr double kLeastPair = 0x1p-950;
constexpr double kMostPair = 0x1p1000;
constexpr double kCertain = 0x1p1023;

// Raises any double into the range of pairs.
constexpr int kRaisedBits = 200;
constexpr double kRaise = 0x1p200;

struct NamedPairRoutine {
  const char* name;
  PairRoutine evaluate;

  // Of a positive function whose worst errors may lie among its tiny results: those, times kRaise.
  PairRoutine evaluate_raised = nullptr;
};

// On x86-64 they need AVX2 and FMA. The last has no name.
namespace usual {
extern const NamedPairRoutine kPairRoutines[];
}

// The same, only on x86-64. They need AVX-512 F and DQ.
namespace avx512 {
extern const NamedPairRoutine kPairRoutines[];
}

struct PairTables {
  static constexpr int kExponents = 1024;
  static constexpr int kParts = 4;

  // For each exponent e from 0 on: 2^e / pi modulo 2^53, as a sum. The bits that are cut off would only add
  // whole turns to its product with a double's significand.
  alignas(32) double half_turns[kExponents][kParts];

  // atan(k / 4), as high and low.
  double arctangents[5][2];
};

const PairTables& pair_tables();

}  // namespace clproof::builtins
