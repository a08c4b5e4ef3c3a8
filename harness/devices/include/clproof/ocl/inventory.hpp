#pragma once

#include <cstddef>
#include <string>
#include <vector>

#include "clproof/ocl/api.hpp"

namespace clproof::ocl {

// Stands for a name that the driver did not give.
inline constexpr const char* kUnnamed = "(unnamed)";

struct DeviceEntry {
  std::size_t platform_index = 0;
  std::size_t device_index = 0;  // among all devices of the platform
  std::string name;
  std::string platform_name;
  cl_device_type type = 0;
  bool is_default = false;  // of its platform
  cl_device_id id = nullptr;
};

struct PlatformEntry {
  cl_platform_id id = nullptr;
  std::vector<DeviceEntry> devices;
  std::string error;  // why the devices could not be listed
};

// Loads the drivers. A platform or query that fails leaves the others intact.
std::vector<PlatformEntry> list_platforms();
std::vector<DeviceEntry> devices_of(const std::vector<PlatformEntry>& platforms);

// "GPU", or "CPU, accelerator": the type is a bit field.
std::string type_name(cl_device_type type);

// "pid0 id1": the arguments that select the device.
std::string selector(const DeviceEntry& device);

// Selector, type, name and platform.
std::string one_line(const DeviceEntry& device);

}  // namespace clproof::ocl
