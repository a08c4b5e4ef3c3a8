#pragma once

#include <string>
#include <vector>

#include "report/stored_runs.hpp"

namespace clproof {

struct Merged {
  std::vector<RunRecord> suites;  // a case that is missing in whole or in part is `unfinished`
  std::vector<std::string> gaps;  // a line for each thing that is missing or doubled
};

// Joins shards into runs. Throws a cli::UsageError for pieces from different devices, and for those of a
// suite that differ in seed, tier or options.
Merged merge_runs(const std::vector<StoredRun>& pieces);

}  // namespace clproof
