#include "libraries/library.hpp"

#include <fmt/core.h>

#include <array>

#include "cases/case_context.hpp"
#include "cli/program.hpp"

namespace clproof::fft_checks {
namespace {

Transform plan_with_clproof(const PlanRequest& request) {
  try {
    return transform_of(
        fft::make_plan(request.device.context.get(), request.device.id, request.problem, request.options));
  } catch (const fft::Error& error) {
    if (error.kind() == fft::ErrorKind::kInvalidProblem) throw;
    throw SkipCase(error.what());
  }
}

constexpr std::array kLibraries{
    Library{"clproof", "", true, plan_with_clproof},
#ifdef CLPROOF_HAS_CLFFT
    Library{"clfft", "libclfft-dev", true, plan_with_clfft},
#else
    Library{"clfft", "libclfft-dev"},
#endif
#ifdef CLPROOF_HAS_VKFFT
    Library{"vkfft", "libvkfft-dev", false, plan_with_vkfft},
#else
    Library{"vkfft", "libvkfft-dev"},
#endif
};

}  // namespace

std::span<const Library> libraries() {
  return kLibraries;
}

const Library& find_library(const std::string& name) {
  for (const Library& library : kLibraries) {
    if (!name.empty() && name != library.name) continue;
    if (library.plan != nullptr) return library;
    throw cli::UsageError(
        fmt::format("this build has no {}: install {} and build again", name, library.package));
  }
  throw cli::UsageError(fmt::format("'{}' is not one of the libraries clproof, clfft and vkfft", name));
}

Transform transform_of(const fft::Plan& plan) {
  return {[plan](cl_command_queue queue, const fft::Buffers& buffers, std::span<const cl_event> wait_for) {
            return plan.enqueue(queue, buffers, wait_for);
          },
          plan};
}

}  // namespace clproof::fft_checks
