#pragma once

#include <string>

#include "families/catalog.hpp"

namespace clproof::kernels {

inline Abilities all_abilities() {
  using enum Feature;
  return {.scalars = {kChar, kUchar, kShort, kUshort, kInt, kUint, kLong, kUlong, kHalf, kFloat, kDouble},
          .features = {kNone, kLongAtomics, kLongExtendedAtomics, kC11Atomics, kWorkGroups, kSubGroups,
                       kSubGroupShuffles},
          .group_size = 1024,
          .group = {1024, 1024, 64},
          .local_bytes = 1 << 20};
}

inline Program drawn(const Family& family, std::uint64_t seed, const Abilities& abilities = all_abilities()) {
  return generate(family, Random(seed, std::string(family.name)), abilities).value();
}

}  // namespace clproof::kernels
