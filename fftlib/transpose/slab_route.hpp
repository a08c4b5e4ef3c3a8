#pragma once

#include <optional>

#include "transpose/passes.hpp"

namespace clproof::fft::transposes {

// Transposes thin matrices in two passes. Nothing if they are not thin enough, or if that costs more than
// `cost_limit`.
std::optional<Route> slab_route(const Space& space, double cost_limit);

}  // namespace clproof::fft::transposes
