#pragma once

#include "cases/case_context.hpp"
#include "transform_checks/given_problem.hpp"

namespace clproof {

// Case::make_reproducer for a transform. Starting from the case's last plan, it runs C programs for ever
// smaller problems, attaches the last that fails as the case did, and names its first wrong step.
void shrink_transform(CaseContext& context, const SuiteCallbacks& callbacks);

}  // namespace clproof
