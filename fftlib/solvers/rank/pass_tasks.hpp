#pragma once

#include "solvers/rank/passes.hpp"
#include "solvers/solver.hpp"

// What one pass of a Fourier or cosine transform asks of the other solvers.
namespace clproof::fft {

Part solve_pass(Choice& choice, const Operation& operation, const AxisPass& pass);

// The last pass applies the operation's scale.
Ends ends_of_pass(const Target& target, const Operation& operation, const AxisPass& pass, bool is_last);

}  // namespace clproof::fft
