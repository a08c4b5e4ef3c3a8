#pragma once

#include "tree/node.hpp"

namespace clproof::kernels {

// The last step of writing a kernel. The data is known, so the program is interpreted, and each operation
// that turns out undefined is rewritten, until none is. Signed arithmetic that does not overflow thus stays
// as it is, with all that a compiler may assume of it (the approach of Livinskii, Babokin and Regehr, "Random
// Testing for C and C++ Compilers with YARPGen", OOPSLA 2020). Indices, races and barriers are right by
// construction: a flaw in those throws a std::logic_error.
void repair(Program& program);

}  // namespace clproof::kernels
