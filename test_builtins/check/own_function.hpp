#pragma once

#include "cases/case_context.hpp"
#include "check/policy.hpp"

namespace clproof::builtins {

// Leaves the overloads that the user's function has with exactly the built-in's operand types, and notes them
// in the findings. Throws if there is none, or if a width that the user named is missing.
void narrow_to_own_function(CaseContext& context, const Subject& subject, Narrowing& narrowing);

}  // namespace clproof::builtins
