#include "testing/oclgrind.hpp"

#include <filesystem>
#include <fstream>
#include <future>
#include <iterator>
#include <utility>

namespace clproof::testing {

bool has_oclgrind() {
  return std::filesystem::exists(CLPROOF_OCLGRIND_DRIVER);
}

SimulatedRun run_under_oclgrind(const std::vector<std::string>& command,
                                const std::vector<PlantedFault>& faults) {
  const TemporaryFolder folder;
  // Oclgrind would empty a plain file for each new context. The pipe ends when its last writer has gone.
  const std::string log = folder.file("log");
  if (run_program({"/usr/bin/env", "mkfifo", log}).exit_code != 0) throw std::runtime_error("mkfifo failed");
  std::future<std::string> complaints;
  std::fstream last_writer(log);
  complaints = std::async(std::launch::async, [pipe = std::ifstream(log)]() mutable {
    return std::string(std::istreambuf_iterator(pipe), {});
  });
  // As a driver, since the oclgrind command bypasses layers.
  ProgramRun run =
      run_with_faults(command, faults,
                      {{"OCL_ICD_VENDORS", folder.write("oclgrind.icd", CLPROOF_OCLGRIND_DRIVER)},
                       {"OCLGRIND_LOG", log},
                       {"OCLGRIND_DATA_RACES", "1"},
                       {"OCLGRIND_CHECK_API", "1"},
                       {"OCLGRIND_MAX_ERRORS", "10"},
                       {"OCLGRIND_MAX_WGSIZE", "64"},
                       {"OCLGRIND_LOCAL_MEM_SIZE", "16384"}});
  last_writer.close();
  return {std::move(run), complaints.get()};
}

}  // namespace clproof::testing
