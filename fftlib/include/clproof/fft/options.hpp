#pragma once

#include <cstdint>
#include <functional>
#include <memory>
#include <optional>
#include <string>

#include "clproof/fft/program_cache.hpp"

namespace clproof::fft {

enum class Kernels {
  kTuned,     // may use what a known device really does; portable ones are built if these fail to
  kPortable,  // strict OpenCL C 1.2 inside the device's reported limits
};

enum class Schedule {
  kAuto,  // by the device's type
  kGpu,   // work-items cooperate through local memory
  kCpu,   // one work-item for each vector of transforms, and no barriers
};

enum class Effort {
  kEstimate,  // by the cost model, or from wisdom where there is some
  kMeasure,   // otherwise by timing about 16 plans
  kPatient,   // about 80
};

// Whether the environment variable CLFFT_REQUEST_LIB_NOMEMALLOC is set.
bool environment_forbids_scratch();

struct Options {
  Kernels kernels = Kernels::kTuned;
  Schedule schedule = Schedule::kAuto;

  // Allocate, tables included, at most 1% of the data or 1 MiB, whichever is more.
  bool no_scratch = environment_forbids_scratch();

  // Null: compile every time, and use no wisdom.
  std::shared_ptr<ProgramCache> cache = ProgramCache::shared();

  // Out of place, accept an output that overlaps the input. Such an execution reads a copy of its input.
  bool allow_overlap = false;

  // Accept a post-callback that is not void. Its result is dropped, so it still has to do the store.
  bool allow_post_result = false;

  // Forces the plan: the text of a Plan::decision(), or a part of one. What it leaves out is chosen as usual.
  std::string decision;

  // Figures for the cost model, from calibrate(). Empty: those in the wisdom, or else the library's own.
  std::string profile;

  // For tests: choose among all plans that work by chance, in place of their cost.
  std::optional<std::uint64_t> random_seed;

  Effort effort = Effort::kEstimate;

  // Let the compiler contract a * b + c into one operation, in callbacks too. Off is slower.
  bool contraction = true;

  // If given, it builds the kernels in place of the cache, for instance with options or from SPIR-V.
  std::function<ocl::Program(cl_context, const std::string& source)> compiler;
};

}  // namespace clproof::fft
