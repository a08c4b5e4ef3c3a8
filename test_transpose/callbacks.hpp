#pragma once

#include <cstddef>

#include "transform_checks/given_problem.hpp"

// The suite's callbacks count their calls in their user data, and multiply by a weight that depends on the
// address that they are given. Weights are powers of two, so results stay exact.
namespace clproof::transpose_checks {

enum class End { kPre, kPost };

constexpr int weight_at(End end, std::size_t address) {
  return address % (end == End::kPre ? 3 : 7) == 0 ? -4 : 2;
}

// With `local_memory`, the weight takes a detour through it.
fft::Callback weighting_callback(End end, const fft::TransposeProblem& problem, bool local_memory);

SuiteCallbacks suite_callbacks();

}  // namespace clproof::transpose_checks
