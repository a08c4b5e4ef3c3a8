#include "judge/reference.hpp"

#include "judge/vector_math.hpp"

namespace clproof::builtins {

Reference vectorised(std::string_view name, Reference plain) {
#ifdef __x86_64__
  if (!__builtin_cpu_supports("avx2") || !__builtin_cpu_supports("fma")) return plain;
#endif
  for (const VectorRoutine* routine = kVectorRoutines; routine->name != nullptr; ++routine) {
    if (name == routine->name) plain.in_double = routine->evaluate;
  }
  return plain;
}

}  // namespace clproof::builtins
