#pragma once

#include "cases/case_context.hpp"
#include "check/policy.hpp"

namespace clproof::builtins {

// The widths, of those that `narrowing` leaves, at which a call of the user's function builds. If there is
// none, it throws the error of the first.
std::vector<std::size_t> widths_of_own_function(const CaseContext& context, const Subject& subject,
                                                Narrowing narrowing);

}  // namespace clproof::builtins
