#pragma once

#include <optional>
#include <stdexcept>
#include <string>
#include <string_view>
#include <vector>

#include "clproof/ocl/inventory.hpp"

namespace clproof::ocl {

// A filter that is malformed or matches no device.
class SelectionError : public std::runtime_error {
 public:
  using std::runtime_error::runtime_error;
};

// The device filters of the Khronos conformance suite, and a search by name.
struct DeviceFilter {
  std::optional<std::size_t> platform_index;
  std::optional<std::size_t> device_index;  // counts the devices that pass the other filters
  std::optional<cl_device_type> type;
  std::string text;  // part of a device or platform name, in any letter case

  // Takes pid<N>, id<N> or a device type; false for any other word.
  bool take_word(std::string_view word);

  // Fills what arguments left open from CL_DEVICE_TYPE, CL_PLATFORM_INDEX and CL_DEVICE_INDEX.
  void take_environment();

  bool is_empty() const { return !platform_index && !device_index && !type && text.empty(); }
};

// Lists the devices that do exist, or says how to get a driver, and names the drivers that do not load.
SelectionError no_device_error(const std::vector<DeviceEntry>& devices, const DeviceFilter& filter);

// The devices that pass, in their order. Throws no_device_error() if none does.
std::vector<DeviceEntry> matching_devices(const std::vector<DeviceEntry>& devices,
                                          const DeviceFilter& filter);

// The first GPU, else the first accelerator, else the first device. `devices` is not empty.
const DeviceEntry& best_device(const std::vector<DeviceEntry>& devices);

// The devices of this machine that pass the filter, and the best of them.
std::vector<DeviceEntry> select_devices(const DeviceFilter& filter);
DeviceEntry select_device(const DeviceFilter& filter);

}  // namespace clproof::ocl
