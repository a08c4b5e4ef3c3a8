#include "device/driver_habits.hpp"

#include <algorithm>
#include <bit>
#include <cstdint>

#include "model/function.hpp"

namespace clproof::builtins {

DriverHabits habits_of(const ocl::DeviceFacts& device) {
  // A point in constant memory has at most four halves, and a launch at least kGranulePoints for each
  // work-item.
  const auto group =
      std::min<std::uint64_t>({64, device.max_work_group_size, device.max_work_item_sizes.at(0),
                               device.local_memory_bytes / (2 * kLocalBytesPerItem),
                               device.constant_memory_bytes / (kGranulePoints * 16)});
  // On a CPU the results should still be in the caches when they are judged.
  const std::uint64_t block = device.is_cpu() ? 2 << 20 : 8 << 20;
  // Mesa's build time grows much faster than its kernels.
  const bool is_clover = device.platform_name == "Clover";
  const bool is_mesa = is_clover || device.platform_name == "rusticl";
  const bool is_nvidia = device.platform_name == "NVIDIA CUDA";
  return {
      .group_size = std::bit_floor(std::max<std::uint64_t>(group, 1)),
      .overloads_per_kernel = is_mesa ? 1U : 48U,
      .overloads_per_program = is_mesa ? 64U : 1024U,
      .block_bytes = std::min(block, device.max_allocation_bytes),
      .constant_bytes = std::min<std::uint64_t>(device.constant_memory_bytes / 2, 32 << 10),
      .shares_memory = device.type == CL_DEVICE_TYPE_CPU && !is_mesa,
      .is_simulator = device.platform_name == "Oclgrind",
      .crashes_on_vload = is_clover,
      .compiles_per_queue = is_clover,
      .builds_math_slowly = is_clover,
      .is_prompt = is_nvidia || (device.is_cpu() && device.platform_name == "Portable Computing Language"),
      .compiles_at_launch = !is_nvidia};
}

}  // namespace clproof::builtins
