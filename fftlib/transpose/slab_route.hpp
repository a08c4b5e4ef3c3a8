#pragma once

#include <optional>

#include "transpose/passes.hpp"

namespace clproof::fft::transposes {

// Transposes thin matrices in two passes. Nothing if they are not thin enough.
std::optional<Route> slab_route(const Space& space);

}  // namespace clproof::fft::transposes
