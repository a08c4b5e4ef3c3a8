#pragma once

#include <stdexcept>

#include "clproof/ocl/api.hpp"
// After api.hpp, which sets the OpenCL version.
#include "clFFT.h"

namespace clproof::clfft {

// A call that is answered with this status, and needs no more words.
class Refusal : public std::runtime_error {
 public:
  explicit Refusal(clfftStatus status) : std::runtime_error("refused"), status_(status) {}

  clfftStatus status() const { return status_; }

 private:
  clfftStatus status_;
};

inline void require(bool condition, clfftStatus otherwise) {
  if (!condition) throw Refusal(otherwise);
}

// What a caller's pointer points to.
template <class T>
T& at(T* pointer) {
  require(pointer != nullptr, CLFFT_INVALID_HOST_PTR);
  return *pointer;
}

// For the exception being handled. What a status cannot say, such as a build log, goes to standard error.
clfftStatus status_of_exception() noexcept;

// The body of every entry point.
template <class Body>
clfftStatus guarded(Body body) noexcept {
  try {
    body();
    return CLFFT_SUCCESS;
  } catch (...) {
    return status_of_exception();
  }
}

}  // namespace clproof::clfft
