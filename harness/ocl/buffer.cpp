#include "clproof/ocl/buffer.hpp"

#include "clproof/ocl/query.hpp"

namespace clproof::ocl {

Buffer create_buffer(cl_context context, std::size_t bytes, cl_mem_flags flags) {
  return Buffer::create("clCreateBuffer", clCreateBuffer, context, flags, bytes, nullptr);
}

Buffer create_constant_buffer(cl_context context, std::span<const std::byte> contents) {
  // CL_MEM_COPY_HOST_PTR only reads through the pointer.
  return Buffer::create("clCreateBuffer", clCreateBuffer, context,
                        cl_mem_flags{CL_MEM_READ_ONLY | CL_MEM_COPY_HOST_PTR}, contents.size(),
                        const_cast<std::byte*>(contents.data()));
}

Buffer create_sub_buffer(cl_mem parent, std::size_t offset, std::size_t bytes) {
  const cl_buffer_region region{offset, bytes};
  return Buffer::create("clCreateSubBuffer", clCreateSubBuffer, parent, cl_mem_flags{CL_MEM_READ_WRITE},
                        cl_buffer_create_type{CL_BUFFER_CREATE_TYPE_REGION}, &region);
}

std::size_t buffer_bytes(cl_mem buffer) {
  return buffer_info<std::size_t>(buffer, CL_MEM_SIZE);
}

void write_buffer(cl_command_queue queue, cl_mem buffer, std::span<const std::byte> from,
                  std::size_t offset) {
  if (from.empty()) return;
  // A blocking write promises only that the host memory is free again, so wait for the command itself.
  cl_event raw = nullptr;
  check(clEnqueueWriteBuffer(queue, buffer, CL_TRUE, offset, from.size(), from.data(), 0, nullptr, &raw),
        "clEnqueueWriteBuffer");
  const Event written = Event::adopt(raw);
  check(clWaitForEvents(1, &raw), "clWaitForEvents");
}

void read_buffer(cl_command_queue queue, cl_mem buffer, std::span<std::byte> into, std::size_t offset) {
  if (into.empty()) return;
  check(clEnqueueReadBuffer(queue, buffer, CL_TRUE, offset, into.size(), into.data(), 0, nullptr, nullptr),
        "clEnqueueReadBuffer");
}

}  // namespace clproof::ocl
