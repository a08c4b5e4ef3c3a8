#pragma once

#include <string>

#include "check/tester.hpp"

namespace clproof::kernels {

// A stand-alone C program that builds the kernel as it was built for the verdict, launches it, and prints its
// wrong values. It exits with 1 if there are any, and with 2 if a call fails.
std::string c_reproducer(const std::string& comment, const ocl::DeviceFacts& device, const Program& program,
                         const Outcome& expected, const Verdict& verdict);

}  // namespace clproof::kernels
