#pragma once

#include <functional>

#include "clproof/fft/problem.hpp"
#include "transform_checks/peers/memory.hpp"

// Intel's MKL is loaded at run time, so that one binary serves machines with and without it.
namespace clproof {

// Throws SkipCase, with the reason, if it is missing.
void open_mkl();

// Returns what executes the problem unscaled, on memory of the host. Its data is not planar.
std::function<void()> plan_with_mkl(const fft::Problem& problem, Memory& input, Memory& output);

}  // namespace clproof
