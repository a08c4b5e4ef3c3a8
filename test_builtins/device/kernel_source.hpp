#pragma once

#include <string>
#include <vector>

#include "device/driver_habits.hpp"

// Wraps the bodies of overloads in kernels. Every kernel has the same parameters: the buffers `in`, `out`,
// `global_scratch` and `in_constant`, the number `which` of the body to run, and the offset in bytes of each
// of kOperandOffsets operands and kResultOffsets results.
namespace clproof::builtins {

constexpr std::size_t kOperandOffsets = 4;
constexpr std::size_t kResultOffsets = 3;

// What comes before the kernels.
std::string preamble(const DriverHabits& habits, bool uses_double, bool uses_half);

// A lone body gets no switch, so that the driver may vectorise it across work-items.
std::string kernel_source(const std::string& name, const std::vector<std::string>& bodies,
                          std::size_t group_size);

}  // namespace clproof::builtins
