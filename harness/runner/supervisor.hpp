#pragma once

#include <vector>

#include "runner/ledger.hpp"
#include "runner/options.hpp"

namespace clproof {

// The devices to test. A worker looks for them, unless isolation is off.
std::vector<DeviceRecord> choose_devices(const RunOptions& options);

// Runs what the ledger still lacks. A crash or a hang costs one case; an interrupt ends the run early.
// A case that the host or clproof itself cuts short stays unfinished.
void run_cases(const Registry& registry, const RunOptions& options, Ledger& ledger, Console& console);

}  // namespace clproof
