#include "clproof/ocl/drivers.hpp"

#include <fmt/format.h>

#include "os/shared_library.hpp"
#include "registrations.hpp"

namespace clproof::ocl {
namespace {

std::string load_problem(const std::string& library) {
  if (library.empty()) return "the file is missing, unreadable or empty";
  const os::SharedLibrary driver(library);
  if (!driver.is_loaded()) return driver.error();
  if (driver.find("clGetExtensionFunctionAddress") == nullptr) {
    return library + " is not an OpenCL driver: it lacks clGetExtensionFunctionAddress";
  }
  return {};
}

}  // namespace

std::vector<std::string> unloadable_drivers() {
  std::vector<std::string> lines;
  for (const auto& [origin, library] : registrations()) {
    const std::string problem = load_problem(library);
    if (problem.empty()) continue;
    const bool needs_newer_runtime = problem.find("libstdc++") != std::string::npos;
    lines.push_back(fmt::format("The driver registered in {} does not load: {}{}", origin, problem,
                                needs_newer_runtime ? " (name a newer libstdc++.so.6 in LD_PRELOAD)" : ""));
  }
  return lines;
}

}  // namespace clproof::ocl
