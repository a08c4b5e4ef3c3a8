#pragma once

#include <cstdint>
#include <string>
#include <string_view>
#include <variant>
#include <vector>

#include "clproof/ocl/inventory.hpp"

namespace clproof::info {

// How a query's answer is read and shown.
enum class Kind {
  kText,
  kWords,
  kCount,      // cl_uint
  kMegahertz,  // cl_uint
  kBits,       // cl_uint
  kSize,       // size_t
  kSizes,
  kBytes,  // cl_ulong
  kBool,
  kDeviceType,
  kFloatConfig,
};

struct QueryFailure {
  std::string message;
};

struct Flag {
  std::uint64_t bit;
  std::string_view constant;
  std::string_view label;
};

struct Property {
  std::string_view query;  // "CL_DEVICE_NAME"
  std::string_view label;
  Kind kind;
  std::variant<QueryFailure, std::string, std::uint64_t, bool, std::vector<std::size_t>, std::vector<Flag>>
      value;
};

struct DeviceReport {
  ocl::DeviceEntry entry;
  std::vector<Property> properties;
};

struct PlatformReport {
  std::size_t index = 0;
  std::vector<Property> properties;
  std::vector<DeviceReport> devices;
  std::string error;
};

std::vector<Property> platform_properties(cl_platform_id platform);
std::vector<Property> device_properties(cl_device_id device);

}  // namespace clproof::info
