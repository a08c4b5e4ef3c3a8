#include "judge/reference.hpp"

#include <cmath>

#include "judge/precise.hpp"
#include "judge/vector_math.hpp"

namespace clproof::builtins {

const HalfTurnFactors& half_turn_factors() {
  static const HalfTurnFactors kFactors = [] {
    HalfTurnFactors factors{};
    for (int exponent = 0; exponent < HalfTurnFactors::kExponents; ++exponent) {
      // Twice the reciprocal of the float's last bit.
      const Big factor = (Big(1) / Big::pi()) % std::ldexp(1.0, facts_of(Type::kFloat).precision - exponent);
      factors.high[exponent] = static_cast<double>(factor.to_real());
      factors.low[exponent] = static_cast<double>((factor - factors.high[exponent]).to_real());
    }
    return factors;
  }();
  return kFactors;
}

Reference vectorised(std::string_view name, Reference plain) {
  const NamedPairRoutine* pairs = usual::kPairRoutines;
#ifdef __x86_64__
  if (!__builtin_cpu_supports("avx2") || !__builtin_cpu_supports("fma")) return plain;
  if (__builtin_cpu_supports("avx512dq")) pairs = avx512::kPairRoutines;
#endif
  for (const VectorRoutine* routine = kVectorRoutines; routine->name != nullptr; ++routine) {
    if (name == routine->name) plain.in_double = routine->evaluate;
  }
  for (const NamedPairRoutine* routine = pairs; routine->name != nullptr; ++routine) {
    if (name == routine->name) plain.in_pairs = routine;
  }
  return plain;
}

}  // namespace clproof::builtins
