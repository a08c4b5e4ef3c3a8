#pragma once

#include <cstddef>
#include <cstdint>

// The cores and the memory of this machine.
namespace clproof::os {

// Those that this process may use.
std::size_t usable_cores();

std::uint64_t physical_memory_bytes();

// The peak memory of the largest child that this process has waited for.
std::uint64_t largest_child_bytes();

}  // namespace clproof::os
