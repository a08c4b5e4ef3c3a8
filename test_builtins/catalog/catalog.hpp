#pragma once

#include <vector>

#include "model/function.hpp"

namespace clproof::builtins {

constexpr std::string_view kOperatorRule = "OpenCL C 6.5 Operators";

// Every built-in, at every type.
std::vector<Family> all_families();

// The functions whose results are compared bit by bit. Those of real numbers are in row.hpp.
std::vector<Function> integer_operator_functions();
std::vector<Function> comparison_functions();
std::vector<Function> cast_functions();
std::vector<Function> vector_functions();  // swizzles, literals, vloadn and vstoren
std::vector<Function> constant_functions();
std::vector<Function> relational_functions();
std::vector<Function> selection_functions();
std::vector<Function> integer_functions();
std::vector<Function> integer_dot_functions();
std::vector<Function> conversion_functions();
std::vector<Function> reinterpreting_functions();
std::vector<Function> half_storage_functions();
std::vector<Function> shuffle_functions();
std::vector<Function> nan_functions();

}  // namespace clproof::builtins
