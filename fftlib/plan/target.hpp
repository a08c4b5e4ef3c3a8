#pragma once

#include <cstddef>

#include "clproof/fft/options.hpp"
#include "clproof/fft/types.hpp"
#include "clproof/ocl/device.hpp"

namespace clproof::fft {

// All that planning knows of a device and of the options. Plain data, so plans can be made without a driver.
struct Target {
  Schedule schedule = Schedule::kGpu;  // never kAuto
  bool no_scratch = false;
  bool has_double = true;
  bool has_int64 = true;
  std::size_t compute_units = 1;
  std::size_t max_group_size = 64;
  std::size_t local_bytes = 16384;  // that one kernel may declare
  std::size_t vector_bytes = 16;    // of the CPU schedule's vectors
  std::size_t max_allocation_bytes = std::size_t{1} << 30;
  std::size_t global_bytes = std::size_t{1} << 32;

  // The rest is set only for tuned kernels.
  bool tuned = false;
  bool has_ptx = false;                // NVIDIA's inline assembly
  std::size_t shared_cache_bytes = 0;  // through which the groups of one kernel may hand data to each other
  std::size_t fetch_bytes = 0;         // the most that Kernel::set_fetch_bytes() may ask for
  std::size_t private_bytes = 0;       // of a work-item's stack that the CPU schedule may fill

  // Set by the planner. No-scratch mode then saves on tables alone.
  bool callbacks_need_scratch = false;

  // Whether unfinished data goes to the caller's buffers where the ordinary mode would use scratch.
  bool avoids_scratch() const { return no_scratch && !callbacks_need_scratch; }
};

// `nvidia_capability` is 90 for compute capability 9.0, and 0 for other devices. The target is tuned only if
// the options ask for that and the device is known.
Target make_target(const ocl::DeviceFacts& facts, const Options& options, unsigned nvidia_capability = 0);

// What a plan may allocate in no-scratch mode.
std::size_t no_scratch_allowance(std::size_t data_bytes);

// Throws an Error if the target lacks the precision.
void require_precision(const Target& target, Precision precision);

// The target that is left when callbacks have taken their local memory. Throws an Error if too little is.
Target without_local_bytes(Target target, std::size_t taken);

}  // namespace clproof::fft
