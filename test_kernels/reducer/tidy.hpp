#pragma once

#include "interpreter/interpreter.hpp"

namespace clproof::kernels {

// Drops variables that nothing reads, and statements with nothing in them.
void drop_dead_code(Program& program);

// Drops the functions, parameters and members that no code names.
void drop_unused(Program& program);

// Cuts off the end of each buffer that the kernel does not reach, and numbers the names from the start.
void polish(Program& program, Outcome& outcome);

}  // namespace clproof::kernels
