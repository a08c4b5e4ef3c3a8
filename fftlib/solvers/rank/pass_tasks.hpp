#pragma once

#include "solvers/rank/passes.hpp"
#include "solvers/solver.hpp"

// What one pass of a transform or a convolution asks of the other solvers.
namespace clproof::fft {

Part solve_pass(Choice& choice, const Operation& operation, const AxisPass& pass);

// The last pass applies the operation's scale.
Ends ends_of_pass(const Target& target, const Operation& operation, const AxisPass& pass);

}  // namespace clproof::fft
