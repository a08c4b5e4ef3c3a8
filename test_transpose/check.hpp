#pragma once

#include "cases/case_context.hpp"
#include "clproof/fft/transpose.hpp"
#include "transform_checks/plan_choices.hpp"

namespace clproof::transpose_checks {

// Plans and executes the problem, compares every element with the host's, and measures the extra memory. The
// problem's callbacks must be weighting_callback()'s.
// `may_need_scratch`: whether no-scratch mode, if it is on, may refuse the problem.
void check(CaseContext& context, const fft::TransposeProblem& problem, const PlanChoices& choices,
           bool may_need_scratch = true);
void check(CaseContext& context, const fft::PermuteProblem& problem, const PlanChoices& choices);

}  // namespace clproof::transpose_checks
