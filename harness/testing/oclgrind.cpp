#include "testing/oclgrind.hpp"

#include <filesystem>
#include <utility>

namespace clproof::testing {

bool has_oclgrind() {
  return std::filesystem::exists(CLPROOF_OCLGRIND_DRIVER);
}

SimulatedRun run_under_oclgrind(const std::vector<std::string>& command,
                                const std::vector<PlantedFault>& faults) {
  // As a driver, since the oclgrind command bypasses layers.
  const TemporaryFolder folder;
  ProgramRun run =
      run_with_faults(command, faults,
                      {{"OCL_ICD_VENDORS", folder.write("oclgrind.icd", CLPROOF_OCLGRIND_DRIVER)},
                       {"OCLGRIND_LOG", folder.write("log", "")},
                       {"OCLGRIND_DATA_RACES", "1"},
                       {"OCLGRIND_CHECK_API", "1"},
                       {"OCLGRIND_MAX_ERRORS", "10"},
                       {"OCLGRIND_MAX_WGSIZE", "64"},
                       {"OCLGRIND_LOCAL_MEM_SIZE", "16384"}});
  return {std::move(run), folder.read("log")};
}

}  // namespace clproof::testing
