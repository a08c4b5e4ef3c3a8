#include "status.hpp"

#include <string>

#include "clproof/fft/error.hpp"
#include "clproof/ocl/error.hpp"

namespace clproof::fft::c {
namespace {

thread_local std::string last_message;
thread_local cl_int last_code = CL_SUCCESS;

clproof_fft_status remembered(clproof_fft_status status, const char* message,
                              cl_int code = CL_SUCCESS) noexcept {
  last_code = code;
  try {
    last_message = message;
  } catch (const std::bad_alloc&) {
    last_message.clear();
  }
  return status;
}

clproof_fft_status status_of(ErrorKind kind) {
  switch (kind) {
    case ErrorKind::kInvalidProblem:
      return CLPROOF_FFT_INVALID_PROBLEM;
    case ErrorKind::kInvalidBuffer:
      return CLPROOF_FFT_INVALID_BUFFER;
    case ErrorKind::kUnsupported:
      return CLPROOF_FFT_UNSUPPORTED;
    case ErrorKind::kTooLarge:
      return CLPROOF_FFT_TOO_LARGE;
    case ErrorKind::kNeedsScratch:
      return CLPROOF_FFT_NEEDS_SCRATCH;
  }
  return CLPROOF_FFT_INTERNAL_ERROR;
}

}  // namespace

clproof_fft_status status_of_exception() noexcept {
  try {
    throw;
  } catch (const BadArgument& error) {
    return remembered(CLPROOF_FFT_INVALID_ARGUMENT, error.what());
  } catch (const Error& error) {
    return remembered(status_of(error.kind()), error.what());
  } catch (const ocl::Error& error) {
    return remembered(CLPROOF_FFT_OPENCL_ERROR, error.what(), error.code());
  } catch (const std::bad_alloc&) {
    return remembered(CLPROOF_FFT_OUT_OF_HOST_MEMORY, "the host is out of memory");
  } catch (const std::exception& error) {
    return remembered(CLPROOF_FFT_INTERNAL_ERROR, error.what());
  } catch (...) {
    return remembered(CLPROOF_FFT_INTERNAL_ERROR, "an unknown exception was thrown");
  }
}

}  // namespace clproof::fft::c

const char* clproof_fft_last_error() {
  return clproof::fft::c::last_message.c_str();
}

cl_int clproof_fft_last_opencl_error() {
  return clproof::fft::c::last_code;
}
