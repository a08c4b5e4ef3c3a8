#pragma once

#include <cstddef>

#include "score.hpp"

// Each prints a line for each thing that it tries.
namespace clproof::self_check {

struct Choice {
  std::size_t sample = 0;  // how many to draw; 0 tries all
  std::string kind;        // part of the name of the faults to plant, or of the functions with known ones
};

Score plant_faults(Bench& bench, const ocl::DeviceFacts& device, Random random, const Choice& choice);
Score plant_beside_known_faults(Bench& bench, const ocl::DeviceFacts& device, Random random,
                                const Choice& choice);
Score weaken_device(Bench& bench, const ocl::DeviceFacts& device, Random random, const Choice& choice);
Score fail_each_call(Bench& bench, const ocl::DeviceFacts& device, Random random, const Choice& choice);

}  // namespace clproof::self_check
