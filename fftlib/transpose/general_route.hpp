#pragma once

#include <vector>

#include "transpose/passes.hpp"

namespace clproof::fft::transposes {

// Passes that, one after the other, rearrange data in place.
using Route = std::vector<Pass>;

// Transposes matrices of any shape by permuting within rows and within columns.
Route general_route(const Space& space);

}  // namespace clproof::fft::transposes
