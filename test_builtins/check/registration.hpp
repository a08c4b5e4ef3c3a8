#pragma once

#include "cases/registry.hpp"

namespace clproof::builtins {

// Throws a cli::UsageError for a bad --range, --widths or --input.
void register_cases(Registry& registry, const Settings& settings);

}  // namespace clproof::builtins
