// The sizes are from AMD's "GPU specifications" for ROCm, Intel's "oneAPI GPU Optimization Guide" and Arm's
// "Mali OpenCL Developer Guide", each for the smaller members of a family. No time was measured on them.

#include "device/gpu_families.hpp"

#include <array>

#include "clproof/ocl/checked.hpp"

namespace clproof::fft {
namespace {

// A core is what the work-items of a group share, with its registers and local memory.
struct GpuFamily {
  std::string_view name;
  cl_uint vendor_id;
  std::string_view in_device_name;
  std::size_t subgroup_width;
  std::size_t item_registers;  // of 4 bytes; the compiler spills the rest
  std::size_t core_register_kib;
  std::size_t core_local_kib;
  std::size_t bank_row_bytes;
  std::size_t units_per_core;  // compute units, as the driver counts them
};

// The first that matches counts. An RDNA core is a pair of compute units, which AMD's drivers report as one.
// Mali has no local memory of its own, so its figure is the most that a group gets.
constexpr std::array<GpuFamily, 4> kFamilies{{
    {"AMD RDNA (unmeasured)", 0x1002, "gfx1", 32, 256, 512, 128, 128, 1},
    {"AMD GCN and CDNA (unmeasured)", 0x1002, "", 64, 256, 256, 64, 128, 1},
    {"Intel Xe (unmeasured)", 0x8086, "", 16, 128, 448, 128, 64, 16},
    {"Arm Mali (unmeasured)", 0, "Mali", 16, 64, 128, 32, 64, 1},
}};

}  // namespace

void apply_gpu_family(const ocl::DeviceFacts& facts, Target& target) {
  if (facts.is_cpu()) return;
  for (const GpuFamily& family : kFamilies) {
    // Arm's drivers report the GPU's model as the vendor's number.
    if (family.vendor_id != 0 && family.vendor_id != facts.vendor_id) continue;
    if (facts.name.find(family.in_device_name) == std::string::npos) continue;
    GpuFigures& gpu = target.profile.gpu;
    target.profile.name = family.name;
    target.compute_units = ceil_div(target.compute_units, family.units_per_core);
    gpu.subgroup_width = family.subgroup_width;
    gpu.registers = (family.core_register_kib << 10) / 4;
    gpu.item_registers = family.item_registers;
    gpu.unit_local_bytes = family.core_local_kib << 10;
    gpu.bank_row_bytes = family.bank_row_bytes;
    return;
  }
}

}  // namespace clproof::fft
