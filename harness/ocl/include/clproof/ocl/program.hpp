#pragma once

#include <cstddef>
#include <span>
#include <string>
#include <type_traits>
#include <vector>

#include "clproof/ocl/handle.hpp"

namespace clproof::ocl {

// A failed build throws an Error that holds the build log.
Program build_program(cl_context context, cl_device_id device, const std::string& source,
                      const std::string& options = {});

// Builds a program that was created from source or from a binary.
void build(const Program& program, cl_device_id device, const std::string& options);

std::string build_log(const Program& program, cl_device_id device);

Kernel create_kernel(const Program& program, const std::string& name);

// The largest work-group that this kernel can have, which may be less than the device's.
std::size_t kernel_work_group_limit(const Kernel& kernel, cl_device_id device);

template <class T>
void set_argument(const Kernel& kernel, cl_uint index, const T& value) {
  static_assert(std::is_trivially_copyable_v<T>, "pass a cl_mem or a scalar, not a Handle");
  // NOLINTNEXTLINE(bugprone-sizeof-expression): T may be a handle, which is a pointer.
  check(clSetKernelArg(kernel.get(), index, sizeof(T), &value), "clSetKernelArg");
}

template <class... T>
void set_arguments(const Kernel& kernel, const T&... values) {
  cl_uint index = 0;
  (set_argument(kernel, index++, values), ...);
}

struct LaunchSize {
  std::vector<std::size_t> global;
  std::vector<std::size_t> local;  // empty: the driver chooses
};

Event launch(cl_command_queue queue, const Kernel& kernel, const LaunchSize& size,
             std::span<const cl_event> wait_for = {});

}  // namespace clproof::ocl
