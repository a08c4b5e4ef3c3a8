#pragma once

#include <functional>
#include <string>
#include <string_view>

#include "clproof/fft/array.hpp"
#include "clproof/fft/dct.hpp"
#include "clproof/fft/problem.hpp"
#include "clproof/ocl/context.hpp"
#include "transform_checks/transform.hpp"

// The OpenCL FFT libraries that the suite, the client and the benchmark can drive.
namespace clproof {

struct PlanRequest {
  const ocl::OpenDevice& device;
  fft::Problem problem;
  fft::Options options;
  fft::Buffers buffers;  // of the first execution; clFFT binds the callbacks' data when it plans
};

struct Library {
  std::string_view name;
  std::string_view package;  // to install, where `plan` is null because the build did not find it
  bool has_events = false;

  // Throws SkipCase for a problem that the library or the device refuses.
  Transform (*plan)(const PlanRequest&) = nullptr;

  bool is_own() const { return name == "clproof"; }
};

// An empty name means clproof. Throws a cli::UsageError for a library that is unknown or not built in.
const Library& find_library(const std::string& name);

// Returns what enqueues a packed DCT in place on `data`. Returns nothing for a problem that VkFFT does not
// have, or if the build has no VkFFT.
std::function<void()> plan_dct_with_vkfft(const ocl::OpenDevice& device, const fft::DctProblem& problem,
                                          cl_mem data);

// The same for an array that is_plain_batch().
std::function<void()> plan_array_with_vkfft(const ocl::OpenDevice& device, const fft::ArrayProblem& problem,
                                            const fft::Buffers& buffers);

}  // namespace clproof
