#include "transform_checks/peers/library.hpp"

#include <fmt/format.h>

#include <array>

#include "adapters.hpp"
#include "cases/case_context.hpp"
#include "cli/program.hpp"

namespace clproof {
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

const Library& find_library(const std::string& name) {
  for (const Library& library : kLibraries) {
    if (!name.empty() && name != library.name) continue;
    if (library.plan != nullptr) return library;
    throw cli::UsageError(
        fmt::format("this build has no {}: install {} and build again", name, library.package));
  }
  throw cli::UsageError(fmt::format("'{}' is not one of the libraries clproof, clfft and vkfft", name));
}

#ifndef CLPROOF_HAS_VKFFT
std::function<void()> plan_dct_with_vkfft(const ocl::OpenDevice& /*device*/,
                                          const fft::DctProblem& /*problem*/, cl_mem /*data*/) {
  return nullptr;
}

std::function<void()> plan_array_with_vkfft(const ocl::OpenDevice& /*device*/,
                                            const fft::ArrayProblem& /*problem*/,
                                            const fft::Buffers& /*buffers*/) {
  return nullptr;
}
#endif

}  // namespace clproof
