#pragma once

#include "cases/registry.hpp"

namespace clproof::transpose_checks {

void register_cases(Registry& registry, const Settings& settings);

}  // namespace clproof::transpose_checks
