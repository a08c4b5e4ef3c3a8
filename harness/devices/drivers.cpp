#include "clproof/ocl/drivers.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <filesystem>
#include <fstream>
#include <sstream>

#include "os/environment.hpp"
#include "os/shared_library.hpp"

namespace clproof::ocl {
namespace {

namespace fs = std::filesystem;

struct Registration {
  std::string origin;
  std::string library;
};

std::string variable_or(const char* name, const std::string& fallback) {
  const std::string value = os::variable(name);
  return value.empty() ? fallback : value;
}

Registration read_icd_file(const fs::path& file) {
  std::string library;
  std::getline(std::ifstream(file), library);
  return {file.string(), library};
}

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

std::string load_problem(const std::string& library) {
  if (library.empty()) return "the file is missing, unreadable or empty";
  const os::SharedLibrary driver(library);
  if (!driver.is_loaded()) return driver.error();
  if (driver.find("clGetExtensionFunctionAddress") == nullptr) {
    return library + " is not an OpenCL driver: it lacks clGetExtensionFunctionAddress";
  }
  return {};
}

}  // namespace

std::vector<std::string> unloadable_drivers() {
  std::vector<std::string> lines;
  for (const auto& [origin, library] : registrations()) {
    const std::string problem = load_problem(library);
    if (problem.empty()) continue;
    const bool needs_newer_runtime = problem.find("libstdc++") != std::string::npos;
    lines.push_back(fmt::format("The driver registered in {} does not load: {}{}", origin, problem,
                                needs_newer_runtime ? " (name a newer libstdc++.so.6 in LD_PRELOAD)" : ""));
  }
  return lines;
}

std::string driver_advice() {
  return "Install the OpenCL driver of your GPU's vendor, or PoCL to run on the CPU\n"
         "(Debian and Ubuntu: sudo apt-get install pocl-opencl-icd).\n"
         "Drivers register in /etc/OpenCL/vendors; OCL_ICD_VENDORS overrides that folder.";
}

}  // namespace clproof::ocl
