#pragma once

#include <filesystem>
#include <vector>

#include "os/descriptor.hpp"
#include "report/console.hpp"
#include "runner/options.hpp"

namespace clproof {

// The program `clproof` sets it for the first suite that it starts, to the names of all. The parent of
// --results is then its folder, which it has locked, and has a folder for each of those suites.
constexpr const char* kSuitesVariable = "CLPROOF_SUITES_OF_RUN";

// --results DIR and its folders for devices, which one run has to itself.
class ResultsFolder {
 public:
  ResultsFolder(const RunOptions& options, Console& console) : options_(options), console_(console) {}

  // Locks the folders, and moves aside each earlier run that this one does not resume. Only the first call
  // does anything. Throws a cli::UsageError if another run has a lock, or a folder cannot be written.
  void claim();

  // For a run that ends before it has a device: claims the folders, and leaves nothing but journals.
  void abandon();

 private:
  std::vector<std::filesystem::path> lock_and_find_earlier_runs();

  const RunOptions& options_;
  Console& console_;
  std::vector<os::Descriptor> locks_;
};

}  // namespace clproof
