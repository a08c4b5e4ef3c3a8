#pragma once

#include <cstddef>

#include "plan/recipe.hpp"
#include "plan/target.hpp"

namespace clproof::fft {

// Where the target is known to allow it and it pays, makes one kernel of the last two steps, in which the
// second follows the first closely enough to find its data in the cache. The lines of each must fall into
// `units` consecutive equal shares, such that a share of the second depends on that share of the first alone.
void fuse_last_steps(Recipe& recipe, const Target& target, std::size_t units);

}  // namespace clproof::fft
