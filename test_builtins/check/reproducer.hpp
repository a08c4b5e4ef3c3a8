#pragma once

#include <string>

#include "check/report.hpp"

namespace clproof::builtins {

// A C program that needs only OpenCL. It repeats the failure's work-item, and exits 1 while the result is
// wrong.
std::string write_reproducer(const Trial& trial, const Sample& failure);

}  // namespace clproof::builtins
