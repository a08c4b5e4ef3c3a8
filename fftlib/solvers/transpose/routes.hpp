#pragma once

#include <vector>

#include "solvers/solver.hpp"

namespace clproof::fft::transposes {

// Passes that, one after the other, rearrange data in place.
using Route = std::vector<TransposePass>;

// The order in which the model tries the ways to transpose. Those that follow cycles take long to cost.
enum Fallback { kBundled, kOnePass, kTwoPasses, kThroughScratch, kGoodSlabs, kAnyShape };

// In copies of the data.
double cost_of(const Route& route);

Space space_for(const Target& target, const TransposeTask& task);

// Whether the task is in place, has single elements for its entries, and moves them.
bool is_plain_in_place(const TransposeTask& task);

Solution solution_of(const Space& space, const Route& route);

}  // namespace clproof::fft::transposes
