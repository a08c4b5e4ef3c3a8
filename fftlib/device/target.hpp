#pragma once

#include <cstddef>

#include "clproof/fft/options.hpp"
#include "clproof/fft/types.hpp"
#include "clproof/ocl/device.hpp"
#include "device/profile.hpp"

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

  Profile profile = portable_profile();
  bool tuned = false;  // whether the profile goes beyond what OpenCL promises

  // The planner sets these two. With the first, no-scratch mode saves on tables alone.
  bool callbacks_need_scratch = false;
  std::size_t transpose_halvings = 1;

  // Whether unfinished data goes to the caller's buffers where the ordinary mode would use scratch.
  bool avoids_scratch() const { return no_scratch && !callbacks_need_scratch; }

  // Whether a plan with so much scratch may be refused, so that a slower one without it is better.
  bool is_short_of(std::size_t scratch_bytes) const;

  // The share of no-scratch mode's allowance for a transpose inside a transform. Tables get the rest.
  std::size_t transpose_bytes(std::size_t data_bytes) const;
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
