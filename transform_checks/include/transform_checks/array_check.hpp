#pragma once

#include "cases/case_context.hpp"
#include "clproof/fft/array.hpp"
#include "transform_checks/plan_choices.hpp"

namespace clproof {

// Plans the problem, and judges its executions as planned and with all that is adjustable.
void check_array(CaseContext& context, const fft::ArrayProblem& problem, const PlanChoices& choices);

}  // namespace clproof
