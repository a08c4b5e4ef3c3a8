#pragma once

#include <string>

#include "clproof/fft/problem.hpp"
#include "clproof/ocl/context.hpp"
#include "transform_checks/transform.hpp"

namespace clproof::fft_checks {

// Times `samples` executions, and a copy kernel over the same bytes. Returns the table: a row for each kernel
// where the library tells them apart, and one for the whole.
std::string profile(const ocl::OpenDevice& device, const fft::Problem& problem, const Transform& transform,
                    const fft::Buffers& buffers, std::size_t samples);

}  // namespace clproof::fft_checks
