#pragma once

#include <compare>
#include <cstddef>
#include <cstdint>
#include <string>
#include <string_view>
#include <vector>

#include "clproof/ocl/api.hpp"

namespace clproof::ocl {

struct Version {
  int major = 0;
  int minor = 0;

  // NOLINTNEXTLINE(modernize-use-nullptr): clang-tidy 14 misreads the defaulted comparison.
  auto operator<=>(const Version&) const = default;
};

// The number in "OpenCL 3.0 PoCL" or "OpenCL C 1.2"; 0.0 if there is none.
Version parse_version(const std::string& text);

// What a device says about itself. Plain data, so planners and checkers can be tested without a driver.
struct DeviceFacts {
  std::string name;
  std::string vendor;
  std::string platform_name;
  std::string driver_version;
  cl_uint vendor_id = 0;
  cl_device_type type = 0;
  Version version;
  Version c_version;         // what a build without -cl-std gets
  Version newest_c_version;  // the most that -cl-std may ask for
  bool embedded_profile = false;
  std::vector<std::string> extensions;
  std::vector<std::string> c_features;

  // 0 where the device lacks the type.
  cl_device_fp_config float_config = 0;
  cl_device_fp_config double_config = 0;
  cl_device_fp_config half_config = 0;

  std::size_t compute_units = 0;
  std::size_t max_work_group_size = 0;
  std::vector<std::size_t> max_work_item_sizes;
  std::size_t native_float_width = 0;
  std::size_t address_bits = 0;
  std::uint64_t local_memory_bytes = 0;
  std::uint64_t constant_memory_bytes = 0;
  std::uint64_t global_memory_bytes = 0;
  std::uint64_t max_allocation_bytes = 0;
  std::size_t base_alignment_bytes = 0;

  bool has_extension(std::string_view extension) const;
  bool has_c_feature(std::string_view feature) const;
  bool has_double() const { return double_config != 0; }
  bool has_half() const { return half_config != 0; }
  bool has_int64() const;
  bool is_cpu() const { return (type & CL_DEVICE_TYPE_CPU) != 0; }
};

DeviceFacts read_device_facts(cl_device_id device);

}  // namespace clproof::ocl
