#pragma once

#include "clproof/fft/problem.hpp"
#include "plan/recipe.hpp"
#include "plan/target.hpp"

namespace clproof::fft {

// All of make_plan() that needs no driver, its refusals included.
Recipe make_recipe(const Problem& problem, const Target& target);
std::string outline(const Target& target, const Problem& problem);

}  // namespace clproof::fft
