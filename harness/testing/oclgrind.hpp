#pragma once

#include <string>
#include <vector>

#include "testing/run_program.hpp"

namespace clproof::testing {

bool has_oclgrind();

struct SimulatedRun {
  ProgramRun run;
  std::string complaints;  // of data races, stray accesses and misused calls
};

// Runs one process whose only device is Oclgrind's, with 64 work-items in a group and 16 KiB of local memory.
SimulatedRun run_under_oclgrind(const std::vector<std::string>& command,
                                const std::vector<PlantedFault>& faults = {});

}  // namespace clproof::testing
