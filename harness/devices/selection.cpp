#include "clproof/ocl/selection.hpp"

#include <fmt/format.h>
#include <fmt/ranges.h>

#include <algorithm>
#include <array>
#include <charconv>
#include <cstdlib>
#include <locale>
#include <utility>

#include "clproof/ocl/drivers.hpp"

namespace clproof::ocl {
namespace {

constexpr std::array<std::pair<std::string_view, cl_device_type>, 6> kTypeWords{{
    {"all", CL_DEVICE_TYPE_ALL},
    {"cpu", CL_DEVICE_TYPE_CPU},
    {"gpu", CL_DEVICE_TYPE_GPU},
    {"accelerator", CL_DEVICE_TYPE_ACCELERATOR},
    {"custom", CL_DEVICE_TYPE_CUSTOM},
    {"default", CL_DEVICE_TYPE_DEFAULT},
}};

std::string lower_case(std::string_view text) {
  std::string lower(text);
  for (char& letter : lower) letter = std::tolower(letter, std::locale::classic());
  return lower;
}

std::optional<cl_device_type> parse_type(std::string_view word) {
  const std::string lower = lower_case(word);
  for (const auto& [name, type] : kTypeWords) {
    if (lower == name || lower == fmt::format("cl_device_type_{}", name)) return type;
  }
  return std::nullopt;
}

std::optional<std::size_t> parse_index(std::string_view digits) {
  std::size_t index = 0;
  const auto [end, error] = std::from_chars(digits.data(), digits.data() + digits.size(), index);
  if (error != std::errc() || end != digits.data() + digits.size()) return std::nullopt;
  return index;
}

std::optional<std::size_t> index_after(std::string_view prefix, std::string_view word) {
  return word.starts_with(prefix) ? parse_index(word.substr(prefix.size())) : std::nullopt;
}

template <class T>
bool take_once(std::optional<T>& field, std::optional<T> value, std::string_view word) {
  if (!value) return false;
  if (field && *field != *value) {
    throw SelectionError(fmt::format("'{}' contradicts an earlier device filter", word));
  }
  field = value;
  return true;
}

template <class T, class Parse>
void take_variable(std::optional<T>& field, const char* variable, Parse parse, std::string_view expected) {
  const char* text = std::getenv(variable);
  if (field || text == nullptr || *text == '\0') return;
  field = parse(text);
  if (!field) throw SelectionError(fmt::format("{} is '{}', but must be {}", variable, text, expected));
}

bool has_type(const DeviceEntry& device, cl_device_type type) {
  if (type == CL_DEVICE_TYPE_ALL) return true;
  return type == CL_DEVICE_TYPE_DEFAULT ? device.is_default : (device.type & type) != 0;
}

bool passes(const DeviceEntry& device, const DeviceFilter& filter) {
  const auto mentions_text = [&](const std::string& name) {
    return lower_case(name).find(lower_case(filter.text)) != std::string::npos;
  };
  return filter.platform_index.value_or(device.platform_index) == device.platform_index &&
         has_type(device, filter.type.value_or(CL_DEVICE_TYPE_ALL)) &&
         (mentions_text(device.name) || mentions_text(device.platform_name));
}

std::string describe(const DeviceFilter& filter) {
  std::vector<std::string> words;
  if (filter.platform_index) words.push_back(fmt::format("pid{}", *filter.platform_index));
  if (filter.device_index) words.push_back(fmt::format("id{}", *filter.device_index));
  for (const auto& [name, type] : kTypeWords) {
    if (filter.type == type) words.emplace_back(name);
  }
  if (!filter.text.empty()) words.push_back(fmt::format("--device {}", filter.text));
  return fmt::format("{}", fmt::join(words, " "));
}

}  // namespace

bool DeviceFilter::take_word(std::string_view word) {
  return take_once(platform_index, index_after("pid", word), word) ||
         take_once(device_index, index_after("id", word), word) || take_once(type, parse_type(word), word);
}

void DeviceFilter::take_environment() {
  // A name picks a device by itself, and arguments beat variables.
  if (!text.empty()) return;
  take_variable(type, "CL_DEVICE_TYPE", parse_type,
                "all, cpu, gpu, accelerator, default or CL_DEVICE_TYPE_*");
  take_variable(platform_index, "CL_PLATFORM_INDEX", parse_index, "a number from 0");
  take_variable(device_index, "CL_DEVICE_INDEX", parse_index, "a number from 0");
}

SelectionError no_device_error(const std::vector<DeviceEntry>& devices, const DeviceFilter& filter) {
  std::string message = devices.empty()
                            ? "no OpenCL device was found.\n" + driver_advice()
                            : fmt::format("no OpenCL device matches '{}'. These exist:", describe(filter));
  for (const auto& device : devices) message += "\n  " + one_line(device);
  for (const auto& driver : unloadable_drivers()) message += "\n" + driver;
  return SelectionError{message};
}

std::vector<DeviceEntry> matching_devices(const std::vector<DeviceEntry>& devices,
                                          const DeviceFilter& filter) {
  std::vector<DeviceEntry> matches;
  std::size_t index = 0;
  for (const auto& device : devices) {
    if (!passes(device, filter)) continue;
    if (filter.device_index.value_or(index) == index) matches.push_back(device);
    ++index;
  }
  if (matches.empty()) throw no_device_error(devices, filter);
  return matches;
}

const DeviceEntry& best_device(const std::vector<DeviceEntry>& devices) {
  return *std::ranges::max_element(devices, {}, [](const DeviceEntry& device) {
    // A simulator claims every type; a real GPU comes before it.
    if (has_type(device, CL_DEVICE_TYPE_CPU)) return 1;
    if (has_type(device, CL_DEVICE_TYPE_GPU)) return 3;
    return has_type(device, CL_DEVICE_TYPE_ACCELERATOR) ? 2 : 0;
  });
}

std::vector<DeviceEntry> select_devices(const DeviceFilter& filter) {
  const auto platforms = list_platforms();
  try {
    return matching_devices(devices_of(platforms), filter);
  } catch (const SelectionError& error) {
    std::string message = error.what();
    for (std::size_t index = 0; index < platforms.size(); ++index) {
      const std::string& reason = platforms[index].error;
      if (!reason.empty()) message += fmt::format("\npid{} did not list its devices: {}", index, reason);
    }
    throw SelectionError{message};
  }
}

DeviceEntry select_device(const DeviceFilter& filter) {
  return best_device(select_devices(filter));
}

}  // namespace clproof::ocl
