#include "device/spirv.hpp"

#include <fmt/core.h>

#include <array>
#include <system_error>

#include "cli/program.hpp"
#include "clproof/ocl/query.hpp"
#include "os/environment.hpp"
#include "os/process.hpp"
#include "text/files.hpp"
#include "text/strings.hpp"

namespace clproof::kernels {
namespace {

struct Tool {
  const char* variable;
  const char* usual;

  std::string program() const { return os::variable(variable).empty() ? usual : os::variable(variable); }

  void run(std::vector<std::string> words) const {
    words.insert(words.begin(), program());
    const auto [exit, errors] = os::execute_quietly({words});
    if (exit.code() != 0)
      throw OfflineFailure(
          fmt::format("{} failed with exit code {}: {}", program(), exit.code(), text::trim(errors)));
  }
};

constexpr Tool kCompiler{"CLPROOF_CLANG", "clang-15"};
constexpr Tool kTranslator{"CLPROOF_LLVM_SPIRV", "llvm-spirv-15"};

}  // namespace

void require_spirv_tools() {
  for (const Tool& tool : {kCompiler, kTranslator}) {
    try {
      tool.run({"--version"});
    } catch (const std::runtime_error& error) {
      throw cli::UsageError(fmt::format("--spirv needs {}: install it, or name another version in {} ({})",
                                        tool.usual, tool.variable, error.what()));
    }
  }
}

bool takes_spirv(const ocl::OpenDevice& device) {
  return device.facts.version >= ocl::Version{2, 1} &&
         ocl::device_info<std::string>(device.id, CL_DEVICE_IL_VERSION).find("SPIR-V") != std::string::npos;
}

Bytes compile_to_spirv(const std::string& source, const std::string& options, std::size_t address_bits) {
  const text::TemporaryFolder folder;
  std::vector<std::string> words{"-c", "-target", address_bits == 64 ? "spir64" : "spir", "-cl-std=CL1.2",
                                 "-w", "-emit-llvm",
                                 // -O0 would mark each function as not to be optimised.
                                 "-O1", "-Xclang", "-disable-llvm-passes", folder.write("kernel.cl", source),
                                 "-o", folder.file("kernel.bc")};
  std::ranges::move(text::words_of(options), std::back_inserter(words));
  kCompiler.run(words);
  kTranslator.run({folder.file("kernel.bc"), "-o", folder.file("kernel.spv")});
  const std::string binary = folder.read("kernel.spv");
  return {binary.begin(), binary.end()};
}

}  // namespace clproof::kernels
