#include "clproof/ocl/drivers.hpp"
#include "os/windows/registry.hpp"
#include "registrations.hpp"

namespace clproof::ocl {
namespace {

constexpr const char* kVendorsKey = R"(SOFTWARE\Khronos\OpenCL\Vendors)";

std::string vendors_place() {
  return std::string(R"(HKEY_LOCAL_MACHINE\)") + kVendorsKey;
}

}  // namespace

// The loader also takes drivers from the display adapters' own keys; those are not listed.
std::vector<Registration> registrations() {
  std::vector<Registration> found;
  for (const auto& [library, disabled] : os::machine_registry_numbers(kVendorsKey)) {
    if (disabled == 0) found.push_back({vendors_place(), library});
  }
  return found;
}

std::string driver_advice() {
  return "Install the graphics driver of your GPU's vendor, or an OpenCL runtime for the CPU.\n"
         "Drivers register with their display adapter, or in " +
         vendors_place() + ".";
}

}  // namespace clproof::ocl
