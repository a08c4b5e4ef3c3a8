#pragma once

#include <filesystem>

#include "os/descriptor.hpp"
#include "report/results.hpp"

namespace clproof {

// What a results folder holds.
constexpr const char* kCsvName = "results.csv";
constexpr const char* kJsonName = "results.json";
constexpr const char* kJunitName = "junit.xml";
constexpr const char* kHtmlName = "report.html";
constexpr const char* kJournalName = "journal.jsonl";
constexpr const char* kReproducersName = "reproducers";
constexpr const char* kEarlierRunsName = ".earlier";  // hidden, so that `out/*` names only current results

// Where results go; an empty path means nowhere.
struct ResultPaths {
  std::filesystem::path folder;   // --results
  std::filesystem::path junit;    // --gtest_output
  std::filesystem::path khronos;  // CL_CONFORMANCE_RESULTS_FILENAME

  // The paths for one device among several.
  ResultPaths for_device(const DeviceRecord& device) const;
};

// Creates the folder, and keeps other writers out until the result is destroyed. Throws a cli::UsageError if
// another has it, or if it cannot be written.
[[nodiscard]] os::Descriptor lock_results_folder(const std::filesystem::path& folder);

// Of one or more suites on one device.
void write_result_files(const ResultPaths& paths, const std::vector<RunRecord>& runs);

// The runs in a results.json of up to 1 GiB.
std::vector<RunRecord> read_results(const std::filesystem::path& file);

// Those that the folder's results.json lists.
void remove_reproducers(const std::filesystem::path& folder);

// Leaves the journal, from which --resume can write them again.
void remove_result_files(const ResultPaths& paths);

}  // namespace clproof
