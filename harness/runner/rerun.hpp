#pragma once

#include <string>

#include "runner/options.hpp"

namespace clproof {

// The shell command that runs this one case again, on the same device with the same data.
std::string rerun_command(const RunOptions& options, const RunRecord& run, const Case& test,
                          const Findings& findings);

}  // namespace clproof
