#include "clproof/ocl/device.hpp"

#include <algorithm>
#include <locale>
#include <sstream>

#include "clproof/ocl/query.hpp"

namespace clproof::ocl {
namespace {

void read_language(cl_device_id device, DeviceFacts& facts) {
  facts.c_version = facts.version < Version{1, 1}
                        ? facts.version
                        : parse_version(device_info<std::string>(device, CL_DEVICE_OPENCL_C_VERSION));
  facts.newest_c_version = facts.c_version;
  facts.c_version = std::min(facts.c_version, Version{1, 2});
  if (facts.version < Version{3, 0}) return;

  using NamedVersions = std::vector<cl_name_version>;
  for (const auto& language : device_info<NamedVersions>(device, CL_DEVICE_OPENCL_C_ALL_VERSIONS)) {
    const Version version{static_cast<int>(CL_VERSION_MAJOR(language.version)),
                          static_cast<int>(CL_VERSION_MINOR(language.version))};
    facts.newest_c_version = std::max(facts.newest_c_version, version);
  }
  for (const auto& feature : device_info<NamedVersions>(device, CL_DEVICE_OPENCL_C_FEATURES)) {
    facts.c_features.emplace_back(std::begin(feature.name), std::ranges::find(feature.name, '\0'));
  }
}

void read_floating_point(cl_device_id device, DeviceFacts& facts) {
  facts.float_config = device_info<cl_device_fp_config>(device, CL_DEVICE_SINGLE_FP_CONFIG);
  // Before 1.2 the query exists only with the extension.
  if (facts.version >= Version{1, 2} || facts.has_extension("cl_khr_fp64")) {
    facts.double_config = device_info<cl_device_fp_config>(device, CL_DEVICE_DOUBLE_FP_CONFIG);
  }
  if (facts.has_extension("cl_khr_fp16")) {
    facts.half_config = device_info<cl_device_fp_config>(device, CL_DEVICE_HALF_FP_CONFIG);
  }
}

void read_limits(cl_device_id device, DeviceFacts& facts) {
  facts.compute_units = device_info<cl_uint>(device, CL_DEVICE_MAX_COMPUTE_UNITS);
  facts.max_work_group_size = device_info<std::size_t>(device, CL_DEVICE_MAX_WORK_GROUP_SIZE);
  facts.max_work_item_sizes = device_info<std::vector<std::size_t>>(device, CL_DEVICE_MAX_WORK_ITEM_SIZES);
  facts.native_float_width =
      device_info<cl_uint>(device, facts.version < Version{1, 1} ? CL_DEVICE_PREFERRED_VECTOR_WIDTH_FLOAT
                                                                 : CL_DEVICE_NATIVE_VECTOR_WIDTH_FLOAT);
  facts.address_bits = device_info<cl_uint>(device, CL_DEVICE_ADDRESS_BITS);
  facts.local_memory_bytes = device_info<cl_ulong>(device, CL_DEVICE_LOCAL_MEM_SIZE);
  facts.constant_memory_bytes = device_info<cl_ulong>(device, CL_DEVICE_MAX_CONSTANT_BUFFER_SIZE);
  facts.global_memory_bytes = device_info<cl_ulong>(device, CL_DEVICE_GLOBAL_MEM_SIZE);
  facts.max_allocation_bytes = device_info<cl_ulong>(device, CL_DEVICE_MAX_MEM_ALLOC_SIZE);
  facts.base_alignment_bytes = device_info<cl_uint>(device, CL_DEVICE_MEM_BASE_ADDR_ALIGN) / 8;
}

}  // namespace

Version parse_version(const std::string& text) {
  std::istringstream stream(text.substr(std::min(text.find_first_of("0123456789"), text.size())));
  stream.imbue(std::locale::classic());  // others may read the point as a separator of thousands
  Version version;
  char dot = 0;
  return stream >> version.major >> dot >> version.minor && dot == '.' ? version : Version{};
}

bool DeviceFacts::has_extension(std::string_view extension) const {
  return std::ranges::find(extensions, extension) != extensions.end();
}

bool DeviceFacts::has_c_feature(std::string_view feature) const {
  return std::ranges::find(c_features, feature) != c_features.end();
}

bool DeviceFacts::has_int64() const {
  return !embedded_profile || has_double() || has_extension("cles_khr_int64") ||
         has_c_feature("__opencl_c_int64");
}

DeviceFacts read_device_facts(cl_device_id device) {
  DeviceFacts facts;
  facts.name = device_info<std::string>(device, CL_DEVICE_NAME);
  facts.vendor = device_info<std::string>(device, CL_DEVICE_VENDOR);
  facts.platform_name =
      platform_info<std::string>(device_info<cl_platform_id>(device, CL_DEVICE_PLATFORM), CL_PLATFORM_NAME);
  facts.driver_version = device_info<std::string>(device, CL_DRIVER_VERSION);
  facts.vendor_id = device_info<cl_uint>(device, CL_DEVICE_VENDOR_ID);
  facts.type = device_info<cl_device_type>(device, CL_DEVICE_TYPE);
  facts.version = parse_version(device_info<std::string>(device, CL_DEVICE_VERSION));
  facts.embedded_profile = device_info<std::string>(device, CL_DEVICE_PROFILE) == "EMBEDDED_PROFILE";
  facts.extensions = split_words(device_info<std::string>(device, CL_DEVICE_EXTENSIONS));
  read_language(device, facts);
  read_floating_point(device, facts);
  read_limits(device, facts);
  return facts;
}

}  // namespace clproof::ocl
