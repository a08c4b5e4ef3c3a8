#pragma once

#include <vector>

#include "problem/tensor.hpp"

namespace clproof::fft {

// Whether two points of a grid can have one address. Strides that interleave so intricately that a short
// search cannot tell count as overlapping. The grid's span must be below 2^62.
bool may_overlap(std::vector<Axis> axes);

}  // namespace clproof::fft
