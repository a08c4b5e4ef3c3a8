#pragma once

#include <cstddef>
#include <functional>
#include <span>
#include <string>
#include <vector>

namespace clproof::fft_checks {

// Neighbours in `rungs` between which `route` changes, in their order. It looks at a few dozen rungs and
// bisects between them, and reports each change from one route to another once. With no change, both ends.
std::vector<std::size_t> rungs_at_switches(std::span<const std::size_t> rungs,
                                           const std::function<std::string(std::size_t)>& route);

}  // namespace clproof::fft_checks
