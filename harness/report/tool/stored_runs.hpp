#pragma once

#include <filesystem>
#include <vector>

#include "report/results.hpp"

namespace clproof {

struct StoredRun {
  std::filesystem::path file;
  RunRecord run;
};

// The runs in a results.json, in a results folder, or else in the results folders below it but `left_out`.
// Throws a cli::UsageError if there is none or a file cannot be read.
std::vector<StoredRun> load_runs(const std::filesystem::path& place,
                                 const std::filesystem::path& left_out = {});

}  // namespace clproof
