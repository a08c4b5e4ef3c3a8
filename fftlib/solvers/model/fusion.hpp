#pragma once

#include <cstddef>
#include <optional>

#include "solvers/solver.hpp"

namespace clproof::fft {

// Where the data is between two passes.
enum class Between {
  kInPlace,  // where the second stores its results
  kElsewhere,
  kSpentScratch,  // packed, and of no use afterwards
};

// The parameters "fused" and "tiles" of two parts that follow each other, where each is one kernel and the
// target can fuse them. `units` is as in Fusion.
std::optional<Fusion> pick_fusion(Choice& choice, const Solution& first, const Solution& second,
                                  std::size_t units, Between between);

inline double saving_of(const std::optional<Fusion>& fusion) {
  return fusion ? fusion->saving : 0;
}

}  // namespace clproof::fft
