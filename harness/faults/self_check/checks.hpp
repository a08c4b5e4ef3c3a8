#pragma once

#include <cstddef>

#include "faults/self_check/bench.hpp"

// Each prints a line for each thing that it tries. `sample` is how many to draw; 0 tries all.
namespace clproof::self_check {

struct Score {
  std::size_t tried = 0;
  std::size_t good = 0;
  std::string summary;
};

Score plant_faults(Bench& bench, const ocl::DeviceFacts& device, Random random, std::size_t sample);
Score weaken_device(Bench& bench, const ocl::DeviceFacts& device, Random random, std::size_t sample);
Score fail_each_call(Bench& bench, const ocl::DeviceFacts& device, Random random, std::size_t sample);

}  // namespace clproof::self_check
