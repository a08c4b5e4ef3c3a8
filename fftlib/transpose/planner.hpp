#pragma once

#include "clproof/fft/transpose.hpp"
#include "plan/recipe.hpp"

namespace clproof::fft {

// All of make_plan() that needs no device.
Recipe make_recipe(const TransposeProblem& problem, const Target& target);
Recipe make_recipe(const PermuteProblem& problem, const Target& target);

}  // namespace clproof::fft
