#pragma once

#include <string>

#include "check/report.hpp"

namespace clproof::builtins {

// A C program that needs only OpenCL. It repeats the failure's work-item, and exits 1 while the result is
// wrong. If the overload is right in a kernel of its own, the program keeps those neighbours that the fault
// needs.
std::string write_reproducer(const Trial& trial, const Sample& failure);

// The same for an operation that hung or wrote astray: it launches each overload.
std::string write_reproducer(const Trial& trial);

}  // namespace clproof::builtins
