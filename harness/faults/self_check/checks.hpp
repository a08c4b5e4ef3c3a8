#pragma once

#include <cstddef>

#include "faults/self_check/bench.hpp"

// Each prints a line for each thing that it tries.
namespace clproof::self_check {

struct Choice {
  std::size_t sample = 0;  // how many to draw; 0 tries all
  std::string kind;        // part of the name of the faults to plant
};

struct Score {
  std::size_t tried = 0;
  std::size_t good = 0;
  std::string summary;
};

Score plant_faults(Bench& bench, const ocl::DeviceFacts& device, Random random, const Choice& choice);
Score weaken_device(Bench& bench, const ocl::DeviceFacts& device, Random random, const Choice& choice);
Score fail_each_call(Bench& bench, const ocl::DeviceFacts& device, Random random, const Choice& choice);

}  // namespace clproof::self_check
