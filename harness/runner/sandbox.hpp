#pragma once

#include <functional>

#include "cases/case_context.hpp"
#include "cases/registry.hpp"
#include "runner/options.hpp"
#include "runner/protocol.hpp"

namespace clproof {

// A worker of the calling worker, for the case of `assignment`. It calls `progress` while it waits. Under
// --no-isolate, requests are answered in this process. A request throws NotJudged if the host is to blame.
Sandbox open_sandbox(const Registry& registry, const RunOptions& options, Assignment assignment,
                     std::function<void(double)> progress);

}  // namespace clproof
