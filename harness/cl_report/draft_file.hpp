#pragma once

#include <string>
#include <vector>

#include "report/results.hpp"

namespace clproof {

struct Draft {
  std::string text;                   // of a baseline
  std::vector<std::string> warnings;  // where it is wider than it could be, or will not make the runs green
};

// Requires a run. Throws a cli::UsageError for runs of different platforms.
Draft draft_baseline(const std::vector<RunRecord>& runs);

}  // namespace clproof
