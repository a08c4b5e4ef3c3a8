#pragma once

#include <vector>

#include "cases/registry.hpp"
#include "report/results.hpp"

namespace clproof {

// The smallest thing that is run and journalled: a case, or one part of a long sweep.
struct Unit {
  const Case* test = nullptr;
  std::size_t part = 0;
  bool leaves_pack = false;
  bool is_done = false;  // by the run that this one resumes
};

// The shard's share of the units of these cases, in their order. The shares have about the same expected
// time, and depend on nothing but the arguments.
std::vector<Unit> units_of(const std::vector<const Case*>& cases, const Shard& shard);

}  // namespace clproof
