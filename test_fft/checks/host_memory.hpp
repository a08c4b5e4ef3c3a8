#pragma once

#include "clproof/fft/problem.hpp"

namespace clproof::fft_checks {

// The machine's physical memory, in bytes.
double host_memory();

// About what a check of the problem holds at one time, with the device's copy counted, since a CPU device
// keeps that in host memory too.
double host_memory_needed(const fft::Problem& problem);

// Throws SkipCase if that is more than the machine has.
void require_host_memory(const fft::Problem& problem);

}  // namespace clproof::fft_checks
