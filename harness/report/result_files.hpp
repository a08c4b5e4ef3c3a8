#pragma once

#include <filesystem>

#include "report/results.hpp"

namespace clproof {

// Where results go; an empty path means nowhere.
struct ResultPaths {
  std::filesystem::path folder;   // --results
  std::filesystem::path junit;    // --gtest_output
  std::filesystem::path khronos;  // CL_CONFORMANCE_RESULTS_FILENAME

  // The paths for one device among several.
  ResultPaths for_device(const DeviceRecord& device) const;
};

// Of one or more suites on one device.
void write_result_files(const ResultPaths& paths, const std::vector<RunRecord>& runs);

// Leaves the journal, from which --resume can write them again.
void remove_result_files(const ResultPaths& paths);

}  // namespace clproof
