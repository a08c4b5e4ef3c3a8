#pragma once

#include "transpose/passes.hpp"

namespace clproof::fft::transposes {

// Transposes matrices of any shape by permuting within rows and within columns.
Route general_route(const Space& space);

}  // namespace clproof::fft::transposes
