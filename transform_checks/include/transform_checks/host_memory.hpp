#pragma once

#include "transform_checks/data_layout.hpp"

namespace clproof {

// About how many bytes a check against a reference holds at one time. The device's buffers are counted,
// since a CPU device keeps them in host memory.
double host_memory_needed(const DataLayout& layout);

// Throws SkipCase if that is more than the machine has.
void require_host_memory(const DataLayout& layout);

}  // namespace clproof
