#include "libraries.hpp"

#include <fmt/format.h>

#include "cli/program.hpp"
#include "text/strings.hpp"
#include "transform_checks/peers/cufft.hpp"
#include "transform_checks/peers/library.hpp"
#include "transform_checks/peers/mkl.hpp"

namespace clproof::bench {
namespace {

// Why a library cannot be used; empty if it can.
std::string obstacle(const TimedLibrary& library, const ocl::OpenDevice& device) {
  try {
    if (library.data == Place::kCuda) open_cufft(device.facts.name);
    if (library.data == Place::kOpencl) find_library(library.name);
    if (library.name == std::string_view("mkl")) open_mkl();
    return {};
  } catch (const std::runtime_error& error) {
    return error.what();
  }
}

}  // namespace

const TimedLibrary& timed_library(std::string_view name) {
  std::vector<std::string> known;
  for (const TimedLibrary& library : kTimedLibraries) {
    if (name == library.name) return library;
    known.emplace_back(library.name);
  }
  throw cli::UsageError(fmt::format("--libraries: '{}' is not one of {}", name, text::join(known, ", ")));
}

std::vector<std::string> choose_libraries(const std::string& wanted, const ocl::OpenDevice& device) {
  std::vector<std::string> chosen;
  if (!wanted.empty()) {
    for (const std::string& name : text::split(wanted, ',')) {
      if (const std::string reason = obstacle(timed_library(name), device); !reason.empty())
        throw cli::UsageError(fmt::format("{} cannot run: {}", name, reason));
      chosen.push_back(name);
    }
    return chosen;
  }
  for (const TimedLibrary& library : kTimedLibraries) {
    if (library.data == (device.facts.is_cpu() ? Place::kCuda : Place::kHost)) continue;
    if (const std::string reason = obstacle(library, device); reason.empty()) {
      chosen.emplace_back(library.name);
    } else {
      fmt::print("Without {}: {}\n", library.name, reason);
    }
  }
  return chosen;
}

}  // namespace clproof::bench
