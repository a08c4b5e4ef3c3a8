#pragma once

#include <optional>
#include <string>
#include <vector>

#include "cases/case_filter.hpp"
#include "clproof/ocl/selection.hpp"
#include "report/result_files.hpp"
#include "runner/suite.hpp"

namespace clproof {

constexpr double kDefaultTimeoutSeconds = 300;
constexpr const char* kKhronosResultsVariable = "CL_CONFORMANCE_RESULTS_FILENAME";

// What the command line and the environment ask of a suite.
struct RunOptions {
  std::vector<std::string> command;
  std::vector<std::string> variable_prefixes;  // the suite's
  CaseFilter cases;
  ocl::DeviceFilter devices;
  bool all_devices = false;
  Settings settings;
  bool wimpy = false;
  bool seed_is_random = false;
  std::size_t cores = 1;
  std::size_t jobs = 1;
  double timeout_seconds = kDefaultTimeoutSeconds;
  std::size_t repeat = 1;
  bool no_isolate = false;
  ResultPaths results;
  bool resume = false;
  Shard shard;
  std::string baseline;
  bool verbose = false;
  bool list = false;
  bool list_as_gtest = false;
};

// True of the harness's own options without a value.
bool is_flag_of_every_suite(const std::string& word);

// Empty once --help or --version has been answered.
std::optional<RunOptions> parse_run_options(const Suite& suite, int argc, const char* const* argv);

}  // namespace clproof
