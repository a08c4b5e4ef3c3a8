#pragma once

#include <string_view>
#include <utility>

#include "clproof/ocl/error.hpp"

namespace clproof::ocl {

template <class T>
struct References {
  const char* retain_name;
  cl_int(CL_API_CALL* retain)(T);
  cl_int(CL_API_CALL* release)(T);
};

inline References<cl_context> references_of(cl_context) {
  return {"clRetainContext", clRetainContext, clReleaseContext};
}
inline References<cl_command_queue> references_of(cl_command_queue) {
  return {"clRetainCommandQueue", clRetainCommandQueue, clReleaseCommandQueue};
}
inline References<cl_mem> references_of(cl_mem) {
  return {"clRetainMemObject", clRetainMemObject, clReleaseMemObject};
}
inline References<cl_program> references_of(cl_program) {
  return {"clRetainProgram", clRetainProgram, clReleaseProgram};
}
inline References<cl_kernel> references_of(cl_kernel) {
  return {"clRetainKernel", clRetainKernel, clReleaseKernel};
}
inline References<cl_event> references_of(cl_event) {
  return {"clRetainEvent", clRetainEvent, clReleaseEvent};
}

// One reference to an OpenCL object. Copies retain it.
template <class T>
class Handle {
 public:
  Handle() = default;
  Handle(const Handle& other) : Handle(retain(other.raw_)) {}
  Handle(Handle&& other) noexcept : raw_(std::exchange(other.raw_, nullptr)) {}
  Handle& operator=(Handle other) noexcept {
    std::swap(raw_, other.raw_);
    return *this;
  }
  ~Handle() {
    if (raw_ != nullptr) references_of(raw_).release(raw_);
  }

  // Takes over a reference that the caller owns.
  static Handle adopt(T raw) { return Handle(raw); }

  // Adds a reference to an object that the caller keeps.
  static Handle retain(T raw) {
    const auto calls = references_of(raw);
    if (raw != nullptr) check(calls.retain(raw), calls.retain_name);
    return Handle(raw);
  }

  // Calls a clCreate... function, whose last parameter receives the error code.
  template <class Create, class... Args>
  static Handle create(std::string_view call, Create function, Args... args) {
    cl_int code = CL_SUCCESS;
    Handle handle(function(args..., &code));
    check(code, call);
    return handle;
  }

  T get() const { return raw_; }
  explicit operator bool() const { return raw_ != nullptr; }

  // Hands the reference to the caller.
  [[nodiscard]] T detach() { return std::exchange(raw_, nullptr); }

 private:
  explicit Handle(T raw) : raw_(raw) {}

  T raw_ = nullptr;
};

using Context = Handle<cl_context>;
using Queue = Handle<cl_command_queue>;
using Buffer = Handle<cl_mem>;
using Program = Handle<cl_program>;
using Kernel = Handle<cl_kernel>;
using Event = Handle<cl_event>;

}  // namespace clproof::ocl
