#pragma once

#include <vector>

#include "model/function.hpp"

namespace clproof::builtins {

// Every built-in, at every type.
std::vector<Family> all_families();

// The functions whose results are compared bit by bit. Those of real numbers are in row.hpp.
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
