#pragma once

#include <memory>

#include "judge/real_rules.hpp"

namespace clproof::builtins {

// The quick screen for the accuracy of a double math function, whose limit is a fixed number of ulps. Null
// for any other rules.
std::unique_ptr<Oracle> make_pair_oracle(const RealJudge& judge);

}  // namespace clproof::builtins
