#pragma once

#include <set>
#include <vector>

#include "clproof/ocl/device.hpp"
#include "tree/node.hpp"
#include "tree/teamwork.hpp"

namespace clproof::kernels {

// What a kernel for a device may use.
struct Abilities {
  std::vector<Scalar> scalars;
  std::set<Feature> features;
  Scalar size_type = kUlong;
  std::size_t group_size = 1;
  Extent group{1, 1, 1};
  std::size_t local_bytes = 0;
  Rules rules;
};

Abilities abilities_of(const ocl::DeviceFacts& device, bool may_reorder);

}  // namespace clproof::kernels
