#pragma once

#include <cstddef>

#include "codegen/recipe.hpp"
#include "kernels/line_kernel.hpp"

namespace clproof::fft {

// How two passes become one kernel. The lines of each fall into `units` consecutive equal shares, such that a
// share of the second depends on that share of the first alone.
struct Fusion {
  Tile first;
  Tile second;
  std::size_t units = 1;
  std::size_t slack = 0;  // as in TicketOrder
};

// Whether the fused kernel is within the target's limits.
bool fits_fused(const Target& target, const LineKernel& first, const LineKernel& second);

// Appends the fused kernel, and before it one that clears its counters. The fusion's tiles replace the
// passes' own.
void add_fused(Recipe& recipe, const Target& target, const Fusion& fusion, LineKernel first,
               LineKernel second);

}  // namespace clproof::fft
