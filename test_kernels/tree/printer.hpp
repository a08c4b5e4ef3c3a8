#pragma once

#include <string>

#include "tree/node.hpp"

namespace clproof::kernels {

constexpr const char* kKernelName = "test";

// As OpenCL C.
std::string print(const Program& program);

// Whether it must be built as OpenCL C 2.0 or later.
bool needs_opencl_2(const Program& program);

// "5u", "-0.25f". With `is_for_host`, as C99 takes it for an array of that type, where a half is its bits.
std::string print_number(Scalar scalar, const Lane& lane, bool is_for_host = false);

}  // namespace clproof::kernels
