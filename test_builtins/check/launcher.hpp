#pragma once

#include <string>

#include "device/program_text.hpp"

namespace clproof::builtins {

// The reproducer of a failure that is no wrong value. It is a C program that builds `program`, launches each
// overload on special and notable values, and exits 0 only if all of that ends and writes nothing astray.
std::string write_launcher(const ocl::DeviceFacts& device, const ProgramText& program);

}  // namespace clproof::builtins
