#pragma once

#include <cstddef>
#include <vector>

#include "tree/node.hpp"

namespace clproof::kernels {

// A parameter after the launch.
struct Contents {
  std::vector<Lane> lanes;
  std::vector<bool> was_written;
  std::size_t lanes_reached = 0;  // up to the last that was read or written
};

struct Outcome {
  std::vector<Contents> parameters;

  // The first value that the watched expression had in each work-item, in the order of global_index().
  std::vector<Lane> watched;
};

// What every right device computes. Throws Undefined for a program that would not compile for want of a
// declaration, that has undefined behaviour or a race, that runs too long, or whose results are not certain.
Outcome interpret(const Program& program, unsigned watched_id = 0);

}  // namespace clproof::kernels
