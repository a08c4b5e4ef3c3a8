#pragma once

#include <cstddef>
#include <memory>
#include <span>

#include "clproof/ocl/context.hpp"

namespace clproof {

// A buffer where a library computes: on an OpenCL device, on a CUDA device or on the host. Offsets are bytes.
class Memory {
 public:
  virtual ~Memory() = default;

  // The cl_mem, the device pointer or the host pointer.
  virtual void* handle() = 0;
  virtual void write(std::span<const std::byte> from) = 0;  // at the start
  virtual void read(std::span<std::byte> into, std::size_t offset) = 0;

  // Copies the first `bytes` to `offset`, which is not less than `bytes`.
  virtual void repeat(std::size_t bytes, std::size_t offset) = 0;

  // Waits for all work that has been enqueued there.
  virtual void finish() = 0;

  cl_mem buffer() { return static_cast<cl_mem>(handle()); }
};

std::unique_ptr<Memory> opencl_memory(const ocl::OpenDevice& device, std::size_t bytes);
std::unique_ptr<Memory> memory_on_host(std::size_t bytes);

}  // namespace clproof
