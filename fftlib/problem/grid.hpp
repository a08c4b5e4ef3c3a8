#pragma once

#include <vector>

#include "clproof/fft/problem.hpp"
#include "codegen/stages.hpp"

namespace clproof::fft {

// One side of a resolved problem: X, Y and Z as far as it has them, then the batch. A transposed result has
// them in this order too.
std::vector<Axis> grid_of(const Problem& problem, Side side);

}  // namespace clproof::fft
