#include "cases/compiler.hpp"

#include <fmt/format.h>

#include <algorithm>

#include "cli/program.hpp"
#include "clproof/ocl/program.hpp"
#include "clproof/ocl/query.hpp"
#include "os/environment.hpp"
#include "os/process.hpp"
#include "text/files.hpp"
#include "text/strings.hpp"

namespace clproof {
namespace {

using Words = std::vector<std::string>;

bool names_language(const std::string& word) {
  return word.starts_with("-cl-std=");
}

bool is_required_of_every_driver(const std::string& word) {
  const Words required = text::words_of(
      "-w -cl-opt-disable -cl-denorms-are-zero -cl-mad-enable -cl-no-signed-zeros "
      "-cl-finite-math-only -cl-unsafe-math-optimizations -cl-fast-relaxed-math");
  return std::ranges::count(required, word) != 0;
}

struct Tool {
  const char* variable;
  const char* usual;

  std::string program() const { return os::variable(variable).empty() ? usual : os::variable(variable); }

  void run(Words words) const {
    words.insert(words.begin(), program());
    const auto [exit, errors] = os::execute_quietly({words});
    if (exit.code() == 0) return;
    throw RouteIsClosed(fmt::format("{} failed with exit code {}: {}", program(), exit.code(),
                                    text::split(text::trim(errors), '\n').front()));
  }
};

constexpr Tool kFrontEnd{"CLPROOF_CLANG", "clang-15"};
constexpr Tool kTranslator{"CLPROOF_LLVM_SPIRV", "llvm-spirv-15"};

bool takes_spirv(cl_device_id device) {
  return ocl::read_device_facts(device).version >= ocl::Version{2, 1} &&
         ocl::device_info<std::string>(device, CL_DEVICE_IL_VERSION).find("SPIR-V") != std::string::npos;
}

// Unoptimised, so that what optimises it is the driver. -O0 would forbid that, as -cl-opt-disable does.
std::vector<unsigned char> compile_to_spirv(const std::string& source, const Words& options,
                                            std::size_t address_bits) {
  const text::TemporaryFolder folder;
  Words words = text::words_of("-c -cl-std=CL1.2 -w -emit-llvm -O1 -Xclang -disable-llvm-passes -target");
  words.insert(words.end(), {address_bits == 64 ? "spir64" : "spir", folder.write("kernel.cl", source), "-o",
                             folder.file("kernel.bc")});
  for (const std::string& word : options) {
    const bool is_for_front_end =
        (word.starts_with("-cl-") && word != "-cl-opt-disable") || word.starts_with("-D");
    if (is_for_front_end || words.back() == "-D") words.push_back(word);
  }
  kFrontEnd.run(words);
  kTranslator.run({folder.file("kernel.bc"), "-o", folder.file("kernel.spv")});
  const std::string binary = folder.read("kernel.spv");
  return {binary.begin(), binary.end()};
}

}  // namespace

Compiler::Compiler(const ocl::OpenDevice& device, const Settings& settings)
    : device_(device.id),
      address_bits_(device.facts.address_bits),
      user_options_(settings.option(kBuildOptionsOption)),
      uses_spirv_(settings.options.contains(kSpirvOption)) {}

Build Compiler::prepare(const std::string& source, const std::string& own_options) const {
  Words words = text::words_of(own_options);
  // A kernel that names its language needs it.
  const bool has_language = std::ranges::any_of(words, names_language);
  std::ranges::copy_if(text::words_of(user_options_), std::back_inserter(words),
                       [&](const std::string& word) { return !has_language || !names_language(word); });
  Build build{source};
  if (uses_spirv_) {
    if (!takes_spirv(device_)) throw RouteIsClosed("the device does not take SPIR-V");
    build.spirv = compile_to_spirv(source, words, address_bits_);
    std::erase_if(words, names_language);
  }
  build.options = text::join(words, " ");
  return build;
}

ocl::Program Compiler::build(cl_context context, const Build& build) const try {
  if (build.spirv.empty()) return ocl::build_program(context, device_, build.source, build.options);
  auto program = ocl::Program::create("clCreateProgramWithIL", clCreateProgramWithIL, context,
                                      static_cast<const void*>(build.spirv.data()), build.spirv.size());
  ocl::build(program, device_, build.options);
  return program;
} catch (const ocl::Error&) {
  if (std::ranges::all_of(text::words_of(user_options_), is_required_of_every_driver)) throw;
  constexpr const char* kPlainKernel = "kernel void plain(global int* p) { *p = 0; }";
  ocl::build_program(context, device_, kPlainKernel);
  try {
    ocl::build_program(context, device_, kPlainKernel, user_options_);
  } catch (const ocl::Error& error) {
    throw RouteIsClosed("the driver refuses the build options: " + text::split(error.what(), '\n').front());
  }
  throw;
}

void check_route(const Settings& settings) {
  const Words languages{"-cl-std=CL1.2", "-cl-std=CL2.0", "-cl-std=CL3.0", "-cl-std=CL3.1"};
  for (const std::string& word : text::words_of(settings.option(kBuildOptionsOption))) {
    if (word == "-cl-single-precision-constant" || word == "-Werror" ||
        (names_language(word) && std::ranges::count(languages, word) == 0)) {
      throw cli::UsageError(fmt::format("{}: {} would change what the kernels mean, or which are valid",
                                        kBuildOptionsOption, word));
    }
  }
  if (!settings.options.contains(kSpirvOption)) return;
  for (const Tool& tool : {kFrontEnd, kTranslator}) {
    try {
      tool.run({"--version"});
    } catch (const std::runtime_error& error) {
      throw cli::UsageError(fmt::format("{} needs {}: install it, or name another version in {} ({})",
                                        kSpirvOption, tool.usual, tool.variable, error.what()));
    }
  }
}

}  // namespace clproof
