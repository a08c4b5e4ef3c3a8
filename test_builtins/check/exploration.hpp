#pragma once

#include <functional>
#include <vector>

#include "check/policy.hpp"
#include "check/tally.hpp"

namespace clproof::builtins {

// Evaluates and judges the points of some stages. Only a sweep may be cut into parts.
using RunStages = std::function<Tally(const std::vector<Stage>&, bool is_sweep)>;

struct Exploration {
  Tally tally;
  bool is_exhaustive = false;
};

// One phase of an operation: the listed points, the sweep, and the search for the worst error.
Exploration explore(const Inputs& inputs, const Allowance& allowance, const RunStages& run);

}  // namespace clproof::builtins
