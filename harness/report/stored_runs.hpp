#pragma once

#include <filesystem>
#include <vector>

#include "report/results.hpp"

namespace clproof {

struct StoredRun {
  std::filesystem::path file;
  RunRecord run;
};

// The runs in a results.json, in a results folder, or else in the results folders below it, but for
// `left_out` and runs that were moved aside. A merge's output gives way to newer folders below it. Throws a
// cli::UsageError if there is no run, a file cannot be read, or it is not clear which results are meant.
std::vector<StoredRun> load_runs(const std::filesystem::path& place,
                                 const std::filesystem::path& left_out = {});

}  // namespace clproof
