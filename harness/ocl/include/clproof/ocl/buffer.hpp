#pragma once

#include <cstddef>
#include <span>

#include "clproof/ocl/handle.hpp"

namespace clproof::ocl {

Buffer create_buffer(cl_context context, std::size_t bytes, cl_mem_flags flags = CL_MEM_READ_WRITE);

// A read-only buffer that starts as a copy of `contents`.
Buffer create_constant_buffer(cl_context context, std::span<const std::byte> contents);

// `offset` is a multiple of the device's base alignment.
Buffer create_sub_buffer(cl_mem parent, std::size_t offset, std::size_t bytes);

std::size_t buffer_bytes(cl_mem buffer);

// Both block until the transfer is done. Offsets are in bytes.
void write_buffer(cl_command_queue queue, cl_mem buffer, std::span<const std::byte> from,
                  std::size_t offset = 0);
void read_buffer(cl_command_queue queue, cl_mem buffer, std::span<std::byte> into, std::size_t offset = 0);

}  // namespace clproof::ocl
