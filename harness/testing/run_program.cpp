#include "testing/run_program.hpp"

#include <stdexcept>

#include "faults/fault.hpp"
#include "os/process.hpp"
#include "text/escape.hpp"
#include "text/strings.hpp"

namespace clproof::testing {

namespace fs = std::filesystem;

std::string ProgramRun::last_line() const {
  return text::split(text::trim(output), '\n').back();
}

std::string stored_in_format_1(const std::string& name) {
  return (std::filesystem::path(CLPROOF_FORMAT_1_FOLDER) / name).string();
}

std::string built(const std::string& relative_path) {
  return std::string(CLPROOF_BUILD_FOLDER) + "/" + relative_path;
}

ProgramRun run_program(const std::vector<std::string>& command, const Environment& environment) {
  const TemporaryFolder folder;
  std::vector<std::string> words{"exec", "env"};
  for (const auto& [name, value] : environment) words.push_back(text::join({name, value}, "="));
  words.insert(words.end(), command.begin(), command.end());
  // Through a file, since only bash reads every quoting that shell_command() writes.
  const std::string output = text::shell_command({folder.file("output")});
  const std::string script =
      folder.write("script", text::shell_command(words) + " </dev/null >" + output + " 2>&1");
  const os::Exit exit = os::Child({{"bash", script}}).wait();
  return {exit.code(), folder.read("output")};
}

Environment with_layer(const std::vector<PlantedFault>& faults, Environment environment) {
  environment["OPENCL_LAYERS"] = built("lib/libclproof_faults.so");
  for (const auto& fault : faults) environment[faults::kFaultsVariable] += text::join(fault, "\t") + "\n";
  return environment;
}

ProgramRun run_with_faults(const std::vector<std::string>& command, const std::vector<PlantedFault>& faults,
                           Environment environment) {
  const TemporaryFolder folder;
  environment[faults::kLogVariable] = folder.file("fired");
  ProgramRun run = run_program(command, with_layer(faults, environment));
  run.fault_fired = fs::exists(folder.file("fired"));
  if (run.fault_fired) run.fault_log = text::split(folder.read("fired"), '\n');
  return run;
}

ProgramRun run_c_program(const std::string& file, const std::vector<std::string>& arguments,
                         const std::vector<PlantedFault>& faults) {
  const TemporaryFolder folder;
  const ProgramRun compiled = run_program({C_COMPILER, "-std=c99", "-Wall", "-Wextra", "-Werror", "-I",
                                           OPENCL_INCLUDE, file, OPENCL_LIBRARY, "-o", folder.file("it")});
  if (compiled.exit_code != 0)
    throw std::runtime_error("the reproducer does not compile:\n" + compiled.output);
  std::vector<std::string> command{folder.file("it")};
  command.insert(command.end(), arguments.begin(), arguments.end());
  return run_with_faults(command, faults);
}

}  // namespace clproof::testing
