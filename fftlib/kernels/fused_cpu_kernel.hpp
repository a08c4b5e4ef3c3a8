#pragma once

#include <cstddef>

#include "kernels/line_kernel.hpp"

// Two passes in one kernel on the CPU schedule. A work-item does both for one of the units that
// fused_kernel.hpp describes, so the unit stays in its core's cache and nothing has to wait.
namespace clproof::fft {

bool fits_fused_on_cpu(const Target& target, std::size_t units, const LineKernel& first,
                       const LineKernel& second);

Step fused_cpu_step(const Target& target, std::size_t units, const LineKernel& first,
                    const LineKernel& second);

}  // namespace clproof::fft
