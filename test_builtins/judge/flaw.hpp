#pragma once

#include <string_view>
#include <vector>

#include "model/oracle.hpp"

namespace clproof::builtins {

// In which way a wrong result is wrong: one of clproof::flaws. `type` is that of the verdict's lane.
std::string_view flaw_of(const Verdict& verdict, const std::vector<Type>& operand_types,
                         const Lanes& operands, Type type, const Lanes& results);

}  // namespace clproof::builtins
