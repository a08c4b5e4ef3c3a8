#pragma once

#include <memory>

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

struct Options {
  Kernels kernels = Kernels::kTuned;
  Schedule schedule = Schedule::kAuto;

  // Allocate, tables included, at most 1% of the data or 1 MiB, whichever is more. Setting the environment
  // variable CLFFT_REQUEST_LIB_NOMEMALLOC turns it on for every plan.
  bool no_scratch = false;

  // Null: compile every time.
  std::shared_ptr<ProgramCache> cache = ProgramCache::shared();
};

}  // namespace clproof::fft
