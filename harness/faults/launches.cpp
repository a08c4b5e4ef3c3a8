// Faults in how kernels run.

#include <array>
#include <chrono>
#include <cstdlib>
#include <cstring>
#include <map>
#include <mutex>
#include <thread>
#include <utility>

#include "clproof/ocl/query.hpp"
#include "faults/layer.hpp"
#include "text/strings.hpp"

namespace clproof::faults {
namespace {

// Where a sub-buffer ends within its parent.
struct End {
  cl_mem parent;
  std::size_t offset;
};

// Kept only while a stray write is planted. The buffers are retained, so that no address is used twice.
struct SubBuffers {
  std::mutex mutex;
  std::map<cl_mem, End> ends;
  std::map<cl_kernel, std::map<cl_uint, End>> of_kernel;
};

SubBuffers& sub_buffers() {
  static auto* const kSubBuffers = new SubBuffers();
  return *kSubBuffers;
}

cl_mem CL_API_CALL create_sub_buffer(cl_mem parent, cl_mem_flags flags, cl_buffer_create_type type,
                                     const void* info, cl_int* code) {
  cl_mem made = layer().next.clCreateSubBuffer(parent, flags, type, info, code);
  if (made != nullptr && is_planted(Kind::kStrayWrite)) {
    const auto* region = static_cast<const cl_buffer_region*>(info);
    const std::lock_guard lock(sub_buffers().mutex);
    layer().next.clRetainMemObject(made);
    sub_buffers().ends[made] = {parent, region->origin + region->size};
  }
  return made;
}

cl_int CL_API_CALL set_argument(cl_kernel kernel, cl_uint index, std::size_t size, const void* value) {
  if (value != nullptr && size == sizeof(cl_mem) && is_planted(Kind::kStrayWrite)) {
    const std::lock_guard lock(sub_buffers().mutex);
    const auto found = sub_buffers().ends.find(*static_cast<const cl_mem*>(value));
    if (found != sub_buffers().ends.end()) sub_buffers().of_kernel[kernel][index] = found->second;
  }
  return layer().next.clSetKernelArg(kernel, index, size, value);
}

// Past the kernel's last sub-buffer, which is its output if it has one.
void write_astray(cl_command_queue queue, cl_kernel kernel, const std::string& name) {
  const std::lock_guard lock(sub_buffers().mutex);
  const auto arguments = std::exchange(sub_buffers().of_kernel[kernel], {});
  const auto applies = [&](const Fault& fault) {
    return !arguments.empty() && text::matches_pattern(fault.arguments[0], name);
  };
  if (const Fault* fault = fire(Kind::kStrayWrite, applies)) {
    static const cl_uint kZero = 0;
    const End& end = arguments.rbegin()->second;
    layer().next.clEnqueueWriteBuffer(queue, end.parent, CL_FALSE,
                                      end.offset + std::stoull(fault->arguments[1]), sizeof kZero, &kZero, 0,
                                      nullptr, nullptr);
  }
}

cl_int CL_API_CALL launch(cl_command_queue queue, cl_kernel kernel, cl_uint dimensions,
                          const std::size_t* offset, const std::size_t* global, const std::size_t* local,
                          cl_uint wait_count, const cl_event* wait_for, cl_event* event) {
  const auto& next = layer().next;
  const auto name = ocl::query<std::string>("clGetKernelInfo", next.clGetKernelInfo, kernel,
                                            cl_kernel_info{CL_KERNEL_FUNCTION_NAME});
  const auto is_target = [&](const Fault& fault) { return text::matches_pattern(fault.arguments[0], name); };
  if (fire(Kind::kCrashKernel, is_target) != nullptr) std::abort();
  if (fire(Kind::kHangKernel, is_target) != nullptr) {
    while (true) std::this_thread::sleep_for(std::chrono::hours(1));
  }
  std::array<std::size_t, 3> items{};
  std::copy_n(global, std::min<std::size_t>(dimensions, items.size()), items.begin());
  if (fire(Kind::kSkipLastGroup, is_target) != nullptr) items[0] -= local == nullptr ? 1 : local[0];
  if (fire(Kind::kSkipKernel, is_target) != nullptr || (items[0] == 0 && global[0] != 0)) {
    return next.clEnqueueMarkerWithWaitList(queue, wait_count, wait_for, event);
  }
  if (is_planted(Kind::kStrayWrite)) write_astray(queue, kernel, name);
  return next.clEnqueueNDRangeKernel(queue, kernel, dimensions, offset, items.data(), local, wait_count,
                                     wait_for, event);
}

}  // namespace

void intercept_launches(cl_icd_dispatch& table) {
  table.clCreateSubBuffer = create_sub_buffer;
  table.clSetKernelArg = set_argument;
  table.clEnqueueNDRangeKernel = launch;
}

}  // namespace clproof::faults
