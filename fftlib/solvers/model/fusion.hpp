#pragma once

#include <cstddef>
#include <optional>

#include "solvers/solver.hpp"

namespace clproof::fft {

// The parameter "fused" of two parts that follow each other, where each is one kernel and the target can fuse
// them. `units` is as in Fusion, and `uses_scratch` says whether the second reads or writes that buffer.
std::optional<Fusion> pick_fusion(Choice& choice, const Solution& first, const Solution& second,
                                  std::size_t units, bool uses_scratch);

}  // namespace clproof::fft
