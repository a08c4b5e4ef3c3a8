#pragma once

#include "codegen/recipe.hpp"

namespace clproof::fft {

// Replaces the recipe's steps by one kernel that does them all, one after the other. It leaves a recipe alone
// that has only one step, or is too large for that.
void chain_steps(Recipe& recipe, const Target& target);

}  // namespace clproof::fft
