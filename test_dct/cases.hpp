#pragma once

#include "cases/registry.hpp"

namespace clproof::dct_checks {

// The groups `block` and `ieee1180`.
void add_block_cases(Registry& registry);

// A group for each kind, from `dct1` to `dst4`, then `dct_mixed`, `dct_lengths`, `dct_random` and
// `random_plan`.
void add_general_cases(Registry& registry);

}  // namespace clproof::dct_checks
