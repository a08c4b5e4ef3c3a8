#pragma once

#include "cases/registry.hpp"

namespace clproof::kernels {

void register_cases(Registry& registry, const Settings& settings);

}  // namespace clproof::kernels
