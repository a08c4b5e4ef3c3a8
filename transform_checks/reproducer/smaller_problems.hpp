#pragma once

#include <vector>

#include "transform_checks/given_problem.hpp"

namespace clproof {

// Problems with fewer points or fewer features, the simplest first. Some may be invalid.
std::vector<GivenProblem> smaller_problems(const GivenProblem& given);

}  // namespace clproof
