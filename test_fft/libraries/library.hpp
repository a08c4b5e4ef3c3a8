#pragma once

#include <functional>
#include <optional>
#include <span>
#include <string>
#include <string_view>
#include <vector>

#include "clproof/fft/plan.hpp"
#include "clproof/fft/problem.hpp"
#include "clproof/ocl/context.hpp"

// The OpenCL FFT libraries that the suite, the client and the benchmark can drive.
namespace clproof::fft_checks {

struct PlanRequest {
  const ocl::OpenDevice& device;
  fft::Problem problem;
  fft::Options options;
  fft::Buffers buffers;  // of the first run; clFFT binds the callbacks' data when it plans
};

// A problem that a library has planned.
struct Transform {
  // Returns the event that ends the run, if the library has events.
  std::function<ocl::Event(cl_command_queue, const fft::Buffers&, std::span<const cl_event>)> enqueue;
  std::optional<fft::Plan> own;  // clproof's plan
};

struct Library {
  std::string_view name;
  std::string_view package;  // to install, where `plan` is null because the build did not find it
  bool has_events = false;

  // Throws SkipCase for a problem that the library or the device refuses.
  Transform (*plan)(const PlanRequest&) = nullptr;

  bool is_own() const { return name == "clproof"; }
};

std::span<const Library> libraries();

// An empty name means clproof. Throws a cli::UsageError for a library that is unknown or not built in.
const Library& find_library(const std::string& name);

Transform transform_of(const fft::Plan& plan);
Transform plan_with_clfft(const PlanRequest& request);
Transform plan_with_vkfft(const PlanRequest& request);

}  // namespace clproof::fft_checks
