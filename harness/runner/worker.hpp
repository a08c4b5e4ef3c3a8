#pragma once

#include "cases/registry.hpp"
#include "runner/options.hpp"

namespace clproof {

bool is_worker();

// Answers the supervisor until it hangs up.
void serve_supervisor(const Registry& registry, const RunOptions& options);

}  // namespace clproof
