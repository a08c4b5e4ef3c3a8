#include "device/target.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <bit>

#include "clproof/fft/error.hpp"
#include "device/gpu_families.hpp"
#include "device/measured_figures.hpp"

namespace clproof::fft {
namespace {

constexpr std::size_t kKiB = 1024;
constexpr std::size_t kLeastLocalBytes = kKiB;
constexpr std::string_view kPocl = "Portable Computing Language";

// These drivers run work-items on threads with stacks of 2 MiB or more, whatever local memory they report.
bool has_large_stack(const ocl::DeviceFacts& facts) {
  return facts.is_cpu() && (facts.platform_name == kPocl || facts.platform_name == "Intel(R) OpenCL");
}

}  // namespace

Target make_target(const ocl::DeviceFacts& facts, const Options& options, unsigned nvidia_capability) {
  // A simulator claims to be every type at once.
  const bool is_cpu = facts.is_cpu() && (facts.type & CL_DEVICE_TYPE_GPU) == 0;
  const Schedule natural = is_cpu ? Schedule::kCpu : Schedule::kGpu;
  Target target{
      .schedule = options.schedule == Schedule::kAuto ? natural : options.schedule,
      .no_scratch = options.no_scratch,
      .has_double = facts.has_double(),
      .has_int64 = facts.has_int64(),
      .compute_units = std::max<std::size_t>(facts.compute_units, 1),
      .max_group_size = std::min({facts.max_work_group_size, facts.max_work_item_sizes.at(0), kKiB}),
      .local_bytes = static_cast<std::size_t>(facts.local_memory_bytes),
      .vector_bytes = std::clamp<std::size_t>(std::bit_floor(facts.native_float_width) * 4, 16, 64),
      .max_allocation_bytes = static_cast<std::size_t>(facts.max_allocation_bytes),
      .global_bytes = static_cast<std::size_t>(facts.global_memory_bytes)};
  apply_gpu_family(facts, target);
  if (options.kernels == Kernels::kPortable) return target;

  if (target.schedule == Schedule::kGpu && nvidia_capability >= 70) {
    target.profile = nvidia_capability == 90 ? h100_profile() : nvidia_profile();
  } else if (target.schedule == Schedule::kCpu && has_large_stack(facts)) {
    target.profile = large_stack_profile();
    target.profile.hides_loop_bounds =
        facts.platform_name == kPocl && !facts.driver_version.starts_with("3.");
  } else {
    return target;
  }
  target.tuned = true;
  target.local_bytes = std::max(target.local_bytes, target.profile.local_bytes);
  return with_figures(target, target.profile.calibration);
}

bool Target::is_short_of(std::size_t scratch_bytes) const {
  // A small transform's scratch is well within no-scratch mode's allowance.
  if (no_scratch) return scratch_bytes > no_scratch_allowance(0) / 4;
  // Its parts may take as much again. The data is about as large, and out of place it is there twice.
  return scratch_bytes > std::min(max_allocation_bytes / 2, global_bytes / 3);
}

std::size_t Target::transpose_bytes(std::size_t data_bytes) const {
  return no_scratch_allowance(data_bytes) >> transpose_halvings;
}

std::size_t no_scratch_allowance(std::size_t data_bytes) {
  return std::max(data_bytes / 100, kKiB * kKiB);
}

void require_precision(const Target& target, Precision precision) {
  if (precision == Precision::kDouble && !target.has_double) {
    throw Error(ErrorKind::kUnsupported, "the device has no double precision (cl_khr_fp64)");
  }
}

Target without_local_bytes(Target target, std::size_t taken) {
  if (taken > 0 && (taken > target.local_bytes || target.local_bytes - taken < kLeastLocalBytes)) {
    throw Error(ErrorKind::kUnsupported,
                fmt::format("the callbacks ask for {} bytes of local memory; the device has {}, of which the "
                            "kernels need {}",
                            taken, target.local_bytes, kLeastLocalBytes));
  }
  target.local_bytes -= taken;
  return target;
}

}  // namespace clproof::fft
