#pragma once

#include <stdexcept>

#include "clproof/ocl/api.hpp"
// After api.hpp, which sets the OpenCL version.
#include "clproof/fft.h"

namespace clproof::fft::c {

// A mistake that only a C caller can make.
struct BadArgument : std::runtime_error {
  using std::runtime_error::runtime_error;
};

// For the exception being handled, which becomes the thread's last error.
clproof_fft_status status_of_exception() noexcept;

// The body of every entry point that can fail.
template <class Body>
clproof_fft_status guarded(Body body) noexcept {
  try {
    body();
    return CLPROOF_FFT_SUCCESS;
  } catch (...) {
    return status_of_exception();
  }
}

}  // namespace clproof::fft::c
