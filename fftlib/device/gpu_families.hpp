#pragma once

#include "device/target.hpp"

namespace clproof::fft {

// Gives the target the starting profile of its GPU, if that is from AMD, Intel or Arm. The profile only
// steers the cost model, so the kernels stay portable.
void apply_gpu_family(const ocl::DeviceFacts& facts, Target& target);

}  // namespace clproof::fft
