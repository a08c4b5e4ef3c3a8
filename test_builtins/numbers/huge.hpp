#pragma once

#include "numbers/types.hpp"

namespace clproof::builtins {

// Holds every lane, and every sum of two.
__extension__ using Huge = __int128;
__extension__ using UnsignedHuge = unsigned __int128;

inline Huge value_of(Type type, Bits bits) {
  return facts_of(type).is_signed ? Huge{sign_extended(type, bits)} : Huge{bits};
}

}  // namespace clproof::builtins
