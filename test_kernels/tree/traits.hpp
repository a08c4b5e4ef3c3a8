#pragma once

#include <set>
#include <string>

#include "tree/node.hpp"

// What a kernel is made of, in the words that reports and baselines use. A reduction only takes traits away.
namespace clproof::kernels {

using Traits = std::set<std::string>;

Traits traits_of(const Program& program);

// The rarest of them, which most likely name the cause: "a barrier in a loop and a loop whose length varies".
std::string describe(const Traits& traits);

}  // namespace clproof::kernels
