#include "clproof/ocl/inventory.hpp"

#include <fmt/format.h>
#include <fmt/ranges.h>

#include <array>
#include <utility>

#include "clproof/ocl/query.hpp"

namespace clproof::ocl {
namespace {

template <class T, class Query>
T or_else(T fallback, Query ask) {
  try {
    return ask();
  } catch (const Error&) {
    return fallback;
  }
}

std::vector<DeviceEntry> list_devices(cl_platform_id platform, std::size_t platform_index) {
  const std::string unnamed = kUnnamed;
  const auto platform_name =
      or_else(unnamed, [&] { return platform_info<std::string>(platform, CL_PLATFORM_NAME); });
  const auto defaults =
      or_else(std::vector<cl_device_id>{}, [&] { return device_ids(platform, CL_DEVICE_TYPE_DEFAULT); });

  std::vector<DeviceEntry> devices;
  for (cl_device_id id : device_ids(platform, CL_DEVICE_TYPE_ALL)) {
    DeviceEntry device{platform_index, devices.size()};
    device.name = or_else(unnamed, [&] { return device_info<std::string>(id, CL_DEVICE_NAME); });
    device.platform_name = platform_name;
    device.type = or_else(cl_device_type{0}, [&] { return device_info<cl_device_type>(id, CL_DEVICE_TYPE); });
    device.is_default = !defaults.empty() && defaults.front() == id;
    device.id = id;
    devices.push_back(std::move(device));
  }
  return devices;
}

}  // namespace

std::vector<PlatformEntry> list_platforms() {
  std::vector<PlatformEntry> platforms;
  for (cl_platform_id id : platform_ids()) {
    PlatformEntry platform{id};
    try {
      platform.devices = list_devices(id, platforms.size());
    } catch (const Error& error) {
      platform.error = error.what();
    }
    platforms.push_back(std::move(platform));
  }
  return platforms;
}

std::vector<DeviceEntry> devices_of(const std::vector<PlatformEntry>& platforms) {
  std::vector<DeviceEntry> devices;
  for (const auto& platform : platforms) {
    devices.insert(devices.end(), platform.devices.begin(), platform.devices.end());
  }
  return devices;
}

std::string type_name(cl_device_type type) {
  constexpr std::array<std::pair<cl_device_type, std::string_view>, 4> kNames{{
      {CL_DEVICE_TYPE_CPU, "CPU"},
      {CL_DEVICE_TYPE_GPU, "GPU"},
      {CL_DEVICE_TYPE_ACCELERATOR, "accelerator"},
      {CL_DEVICE_TYPE_CUSTOM, "custom"},
  }};
  std::vector<std::string_view> names;
  for (const auto& [bit, name] : kNames) {
    if ((type & bit) != 0) names.push_back(name);
  }
  return names.empty() ? "unknown type" : fmt::format("{}", fmt::join(names, ", "));
}

std::string selector(const DeviceEntry& device) {
  return fmt::format("pid{} id{}", device.platform_index, device.device_index);
}

std::string one_line(const DeviceEntry& device) {
  return fmt::format("{} {} {}  {}  [{}]", selector(device), device.is_default ? '*' : ' ',
                     type_name(device.type), device.name, device.platform_name);
}

}  // namespace clproof::ocl
