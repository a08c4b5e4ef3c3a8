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

// Two parts that follow each other. `units` is as in Fusion.
struct Neighbours {
  const Solution& first;
  const Solution& second;
  std::size_t units;
  Between between;
};

// What the model expects of fusing them on a GPU; 0 if it would not.
double fusion_saving(const Target& target, const Neighbours& parts);

// Their parameters "fused", "tiles" and "lead", where each is one kernel and the target can fuse them.
// `forgone` is what the second would save with the part after it.
std::optional<Fusion> pick_fusion(Choice& choice, const Neighbours& parts, double forgone = 0);

inline double saving_of(const std::optional<Fusion>& fusion) {
  return fusion ? fusion->saving : 0;
}

}  // namespace clproof::fft
