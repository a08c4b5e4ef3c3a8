#include "device/driver_habits.hpp"

#include <algorithm>
#include <bit>
#include <cstdint>

#include "model/function.hpp"

namespace clproof::builtins {

DriverHabits habits_of(const ocl::DeviceFacts& device) {
  // A point in constant memory has at most four halves, and a launch at least kGranulePoints for each
  // work-item.
  constexpr std::size_t kConstantBytesPerItem = kGranulePoints * 16;
  const auto group_up_to = [&](std::uint64_t wanted) {
    const auto most =
        std::min<std::uint64_t>({wanted, device.max_work_group_size, device.max_work_item_sizes.at(0),
                                 device.local_memory_bytes / (2 * kLocalBytesPerItem),
                                 device.constant_memory_bytes / kConstantBytesPerItem});
    return static_cast<std::size_t>(std::bit_floor(std::max<std::uint64_t>(most, 1)));
  };
  // PoCL sets the floating-point environment anew for each group.
  const bool is_pocl = device.is_cpu() && device.platform_name == "Portable Computing Language";
  const std::size_t later_group = group_up_to(is_pocl ? 256 : 64);
  // On a CPU the results should still be in the caches when they are judged.
  const std::uint64_t block = device.is_cpu() ? 2 << 20 : 8 << 20;
  // Mesa's build time grows much faster than its kernels.
  const bool is_clover = device.platform_name == "Clover";
  const bool is_mesa = is_clover || device.platform_name == "rusticl";
  // So does NVIDIA's, for math functions.
  const bool is_nvidia = device.platform_name == "NVIDIA CUDA";
  return {.group_size = group_up_to(64),
          .later_group_size = later_group,
          .overloads_per_kernel = is_mesa ? 1U : 48U,
          .math_weight = is_nvidia ? 24U : 1U,
          .overloads_per_program = is_mesa ? 64U : 1024U,
          .block_bytes = std::min(block, device.max_allocation_bytes),
          .constant_bytes =
              std::min<std::uint64_t>(device.constant_memory_bytes / 2,
                                      std::max<std::size_t>(32 << 10, later_group * kConstantBytesPerItem)),
          .shares_memory = device.type == CL_DEVICE_TYPE_CPU && !is_mesa,
          .is_simulator = device.platform_name == "Oclgrind",
          .crashes_on_vload = is_clover,
          .compiles_per_queue = is_clover,
          .builds_math_slowly = is_clover,
          .is_prompt = is_nvidia || is_pocl,
          .compiles_at_launch = !is_nvidia};
}

}  // namespace clproof::builtins
