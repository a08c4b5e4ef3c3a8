#pragma once

#include <stdexcept>
#include <string>

namespace clproof::fft {

enum class ErrorKind {
  kInvalidProblem,  // wrong on any device: a zero length, overlapping outputs, text that does not parse
  kInvalidBuffer,   // missing, too small, overlapping another or from another context
  kUnsupported,     // the device lacks double precision, 64-bit integers or the local memory for a callback
  kTooLarge,        // more than the device can allocate
  kNeedsScratch,    // more than no-scratch mode allows
};

// A request that the library refuses. A failed OpenCL call throws an ocl::Error instead.
class Error : public std::runtime_error {
 public:
  Error(ErrorKind kind, const std::string& message) : std::runtime_error(message), kind_(kind) {}

  ErrorKind kind() const { return kind_; }

 private:
  ErrorKind kind_;
};

}  // namespace clproof::fft
