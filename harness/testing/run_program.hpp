#pragma once

#include <filesystem>
#include <map>
#include <string>
#include <vector>

#include "text/files.hpp"

// For tests that run the project's programs as a user does.
namespace clproof::testing {

using text::TemporaryFolder;

struct ProgramRun {
  int exit_code = 0;   // 128 + N after signal N
  std::string output;  // standard output and standard error
  bool fault_fired = false;
  std::vector<std::string> fault_log;  // the first argument of each fault that fired, or the call that failed

  std::string last_line() const;
};

using Environment = std::map<std::string, std::string>;

// The kind and its arguments, as faults/fault.hpp lists them.
using PlantedFault = std::vector<std::string>;

// A path in the build folder: built("bin/cl_report").
std::string built(const std::string& relative_path);

// A file that the release with format 1 wrote: stored_in_format_1("results.json").
std::string stored_in_format_1(const std::string& name);

ProgramRun run_program(const std::vector<std::string>& command, const Environment& environment = {});

// The variables that plant these faults in any program.
Environment with_layer(const std::vector<PlantedFault>& faults, Environment environment = {});

ProgramRun run_with_faults(const std::vector<std::string>& command, const std::vector<PlantedFault>& faults,
                           Environment environment = {});

// Compiles a reproducer as strict C99 and runs it. Throws if it does not compile.
ProgramRun run_c_program(const std::string& file, const std::vector<std::string>& arguments = {},
                         const std::vector<PlantedFault>& faults = {});

}  // namespace clproof::testing
