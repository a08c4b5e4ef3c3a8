#pragma once

#include <vector>

#include "numbers/types.hpp"

// The values that stand in a kernel's source. The length of each list divides kGranulePoints.
namespace clproof::builtins {

// For one operand: constants for which compilers have rewrites.
std::vector<Bits> literals_of(Type type, bool has_other_operand);

// For a whole divisor, which compilers turn into shifts and products.
std::vector<Bits> literal_divisors();

// For each operand of calls that the compiler folds, special values among them.
std::vector<std::vector<Bits>> folded_operands(const std::vector<Type>& types);

}  // namespace clproof::builtins
