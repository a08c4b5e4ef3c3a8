#pragma once

#include "clproof/fft/dct.hpp"
#include "plan/recipe.hpp"

namespace clproof::fft {

// All of make_plan() that needs no device.
Recipe make_recipe(const BlockDctProblem& problem, const Target& target);
Recipe make_recipe(const DctProblem& problem, const Target& target);

}  // namespace clproof::fft
