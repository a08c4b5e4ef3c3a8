#pragma once

#include <cstddef>

#include "clproof/ocl/device.hpp"

namespace clproof::builtins {

// Batch sizes and layouts that suit a driver. None of this changes a verdict.
struct DriverHabits {
  std::size_t group_size;             // a power of two, within the device's limits
  std::size_t later_group_size;       // the same after the quick phase, where a block has room for it
  std::size_t overloads_per_kernel;   // in the quick phase
  std::size_t math_weight;            // an overload of real numbers counts as so many of those
  std::size_t overloads_per_program;  // a function is never split
  std::size_t block_bytes;            // of the results that are read back at once
  std::size_t constant_bytes;
  bool shares_memory;       // with the host, so that mapping a buffer copies nothing
  bool is_simulator;        // so slow that it gets a sample, and safe on one host thread only
  bool crashes_on_vload;    // which every case would use for its width 3
  bool compiles_per_queue;  // and again whenever a kernel moves to another, so all blocks share one
  bool builds_math_slowly;  // so each function of real numbers gets a program of its own
  bool is_prompt;           // once a kernel has run, a launch of the quick phase takes well under a second
  bool compiles_at_launch;  // so a kernel's first launch may take long
};

// Each work-item may use this much local memory.
constexpr std::size_t kLocalBytesPerItem = 128;

DriverHabits habits_of(const ocl::DeviceFacts& device);

}  // namespace clproof::builtins
