#pragma once

#include <string>
#include <vector>

#include "device/target.hpp"

// Devices to plan for without a driver.
namespace clproof::fft {

struct InventedDevice {
  std::string name;
  Target target;
};

inline std::vector<InventedDevice> invented_devices() {
  constexpr std::size_t kPlenty = std::size_t{1} << 44;
  const auto facts = [](cl_device_type type, unsigned units, std::size_t group_size, std::size_t local_kib) {
    return ocl::DeviceFacts{.type = type,
                            .double_config = 1,
                            .compute_units = units,
                            .max_work_group_size = group_size,
                            .max_work_item_sizes = {group_size},
                            .local_memory_bytes = local_kib << 10,
                            .global_memory_bytes = 8 * kPlenty,
                            .max_allocation_bytes = kPlenty};
  };
  const Options tuned{.no_scratch = false, .cache = nullptr};
  const Options portable{.kernels = Kernels::kPortable, .no_scratch = false, .cache = nullptr};
  const ocl::DeviceFacts h100 = facts(CL_DEVICE_TYPE_GPU, 132, 1024, 48);
  ocl::DeviceFacts cpu = facts(CL_DEVICE_TYPE_CPU, 2, 4096, 32);
  cpu.platform_name = "Portable Computing Language";
  cpu.driver_version = "3.1";
  cpu.native_float_width = 8;
  return {{"h100", make_target(h100, tuned, 90)},
          {"h100_portable", make_target(h100, portable, 90)},
          {"a100", make_target(facts(CL_DEVICE_TYPE_GPU, 108, 1024, 48), tuned, 80)},
          {"desktop_gpu", make_target(facts(CL_DEVICE_TYPE_GPU, 60, 256, 64), tuned)},
          {"small_gpu", make_target(facts(CL_DEVICE_TYPE_GPU, 1, 64, 16), tuned)},
          {"cpu", make_target(cpu, tuned)},
          {"cpu_portable", make_target(cpu, portable)}};
}

}  // namespace clproof::fft
