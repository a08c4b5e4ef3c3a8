#include <algorithm>
#include <filesystem>
#include <fstream>
#include <sstream>

#include "clproof/ocl/drivers.hpp"
#include "os/environment.hpp"
#include "registrations.hpp"

namespace clproof::ocl {
namespace {

namespace fs = std::filesystem;

std::string variable_or(const char* name, const std::string& fallback) {
  const std::string value = os::variable(name);
  return value.empty() ? fallback : value;
}

Registration read_icd_file(const fs::path& file) {
  std::string library;
  std::getline(std::ifstream(file), library);
  return {file.string(), library};
}

}  // namespace

// Where ocl-icd and the Khronos loader look.
std::vector<Registration> registrations() {
  std::vector<Registration> found;
  std::istringstream listed(variable_or("OCL_ICD_FILENAMES", ""));
  for (std::string library; std::getline(listed, library, ':');) {
    found.push_back({"OCL_ICD_FILENAMES", library});
  }

  const fs::path usual_folder = variable_or("OPENCL_VENDOR_PATH", "/etc/OpenCL/vendors");
  const fs::path vendors = variable_or("OCL_ICD_VENDORS", usual_folder.string());
  std::error_code ignored;
  if (fs::is_directory(vendors, ignored)) {
    for (const auto& file : fs::directory_iterator(vendors, ignored)) {
      if (file.path().extension() == ".icd") found.push_back(read_icd_file(file.path()));
    }
  } else if (vendors.extension() == ".icd") {
    const bool in_usual_folder = !vendors.has_parent_path() && fs::exists(usual_folder / vendors, ignored);
    found.push_back(read_icd_file(in_usual_folder ? usual_folder / vendors : vendors));
  } else if (vendors.filename().string().find(".so") != std::string::npos) {
    found.push_back({"OCL_ICD_VENDORS", vendors.string()});
  }
  std::ranges::stable_sort(found, {}, &Registration::origin);
  return found;
}

std::string driver_advice() {
  return "Install the OpenCL driver of your GPU's vendor, or PoCL to run on the CPU\n"
         "(Debian and Ubuntu: sudo apt-get install pocl-opencl-icd).\n"
         "Drivers register in /etc/OpenCL/vendors; OCL_ICD_VENDORS overrides that folder.";
}

}  // namespace clproof::ocl
