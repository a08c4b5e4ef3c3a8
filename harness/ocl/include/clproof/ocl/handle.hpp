#pragma once

#include <string_view>
#include <utility>

#include "clproof/ocl/error.hpp"

namespace clproof::ocl {

// One reference to an OpenCL object. Copies retain it.
template <class T, cl_int(CL_API_CALL* Retain)(T), cl_int(CL_API_CALL* Release)(T)>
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
    if (raw_ != nullptr) Release(raw_);
  }

  // Takes over a reference that the caller owns.
  static Handle adopt(T raw) { return Handle(raw); }

  // Adds a reference to an object that the caller keeps.
  static Handle retain(T raw) {
    if (raw != nullptr) check(Retain(raw), "clRetain");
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

using Context = Handle<cl_context, clRetainContext, clReleaseContext>;
using Queue = Handle<cl_command_queue, clRetainCommandQueue, clReleaseCommandQueue>;
using Buffer = Handle<cl_mem, clRetainMemObject, clReleaseMemObject>;
using Program = Handle<cl_program, clRetainProgram, clReleaseProgram>;
using Kernel = Handle<cl_kernel, clRetainKernel, clReleaseKernel>;
using Event = Handle<cl_event, clRetainEvent, clReleaseEvent>;

}  // namespace clproof::ocl
