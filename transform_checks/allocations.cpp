#include "transform_checks/allocations.hpp"

#include "clproof/ocl/api.hpp"

namespace {

// clCreateBuffer has no argument that could carry a counter, so each thread has one.
std::size_t& counter() {
  thread_local std::size_t bytes = 0;
  return bytes;
}

}  // namespace

// The linker's --wrap sends every call of the program, the library's included, through here.
extern "C" {

cl_mem __real_clCreateBuffer(cl_context context, cl_mem_flags flags, std::size_t bytes, void* host,
                             cl_int* code);

cl_mem __wrap_clCreateBuffer(cl_context context, cl_mem_flags flags, std::size_t bytes, void* host,
                             cl_int* code) {
  counter() += bytes;
  return __real_clCreateBuffer(context, flags, bytes, host, code);
}
}

std::size_t clproof::bytes_allocated() {
  return counter();
}
