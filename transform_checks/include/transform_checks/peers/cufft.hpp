#pragma once

#include <functional>
#include <memory>
#include <span>
#include <string>

#include "clproof/fft/array.hpp"
#include "transform_checks/peers/memory.hpp"

// cuFFT is loaded at run time, so that one binary serves machines with and without it.
namespace clproof {

// Makes the CUDA device of this name current. Throws SkipCase, with the reason, if it or cuFFT is missing.
void open_cufft(const std::string& device_name);

std::unique_ptr<Memory> cuda_memory(std::size_t bytes);

// Returns what enqueues an unscaled execution of a problem with nested strides.
std::function<void()> plan_with_cufft(const fft::Problem& problem, Memory& input, Memory& output);

// The same for complex floats or halves, along all dimensions but the first. A convolution of floats is two
// transforms with a kernel for the product between them.
std::function<void()> plan_with_cufft(const fft::ArrayProblem& problem, std::span<const double> spectrum,
                                      Memory& input, Memory& output);

}  // namespace clproof
