#include <iostream>

#include "cli/device_arguments.hpp"
#include "clproof/ocl/drivers.hpp"
#include "output.hpp"
#include "text/escape.hpp"

namespace clproof::info {
namespace {

constexpr const char* kExamples = R"(Examples:
  cl_info -l
  cl_info gpu
  cl_info --json pid0 id1

A * marks each platform's default device. CL_DEVICE_TYPE, CL_PLATFORM_INDEX and CL_DEVICE_INDEX filter too.
Exit code: 0, or 2 for bad usage or if there is no such device.)";

std::vector<PlatformReport> report_on(const std::vector<ocl::PlatformEntry>& platforms,
                                      const std::vector<ocl::DeviceEntry>& devices,
                                      bool with_empty_platforms) {
  std::vector<PlatformReport> reports;
  for (std::size_t index = 0; index < platforms.size(); ++index) {
    PlatformReport report{index, platform_properties(platforms[index].id), {}, platforms[index].error};
    for (const auto& device : devices) {
      if (device.platform_index == index) report.devices.push_back({device, device_properties(device.id)});
    }
    if (with_empty_platforms || !report.devices.empty()) reports.push_back(std::move(report));
  }
  return reports;
}

int run(int argc, const char* const* argv) {
  cli::CommandLine line(
      "cl_info", "Lists the OpenCL platforms and devices, and the arguments that select them.", kExamples);
  ocl::DeviceFilter filter;
  bool one_line_each = false;
  bool json = false;
  cli::add_device_arguments(line, filter);
  line.flag("-l,--list", one_line_each, "One line for each device");
  line.flag("--json", json, "JSON keyed by query names, with sizes as raw numbers");
  if (!line.parse(argc, argv)) return cli::kExitSuccess;
  if (one_line_each && json) throw cli::UsageError("choose -l or --json, not both");
  filter.take_environment();

  const auto platforms = ocl::list_platforms();
  const auto all_devices = ocl::devices_of(platforms);
  // With no device at all, the empty platforms are still shown before the error.
  const auto devices = all_devices.empty() ? all_devices : ocl::matching_devices(all_devices, filter);
  const auto unloadable = ocl::unloadable_drivers();
  if (one_line_each) {
    for (const auto& device : devices) std::cout << text::printable_line(ocl::one_line(device)) << '\n';
  } else {
    const auto reports = report_on(platforms, devices, filter.is_empty());
    std::cout << (json ? as_json(reports, unloadable) : as_text(reports));
  }
  std::cout.flush();
  if (devices.empty()) throw ocl::no_device_error(all_devices, filter);
  for (const auto& driver : unloadable) std::cerr << "cl_info: " << text::printable_line(driver) << '\n';
  return cli::kExitSuccess;
}

}  // namespace
}  // namespace clproof::info

int main(int argc, char** argv) {
  return clproof::cli::run_program("cl_info", [&] { return clproof::info::run(argc, argv); });
}
