#include "properties.hpp"

#include <algorithm>
#include <array>
#include <span>

#include "clproof/ocl/device.hpp"
#include "clproof/ocl/query.hpp"

namespace clproof::info {
namespace {

struct Row {
  cl_uint code;
  std::string_view query;
  std::string_view label;
  Kind kind;

  // The query exists from this version on, or with this extension.
  ocl::Version since;
  std::string_view extension;
};

constexpr ocl::Version kNoVersion{99, 0};

#define CLPROOF_NAMED(constant) constant, #constant

constexpr std::array kPlatformRows{
    Row{CLPROOF_NAMED(CL_PLATFORM_NAME), "Name", Kind::kText},
    Row{CLPROOF_NAMED(CL_PLATFORM_VENDOR), "Vendor", Kind::kText},
    Row{CLPROOF_NAMED(CL_PLATFORM_VERSION), "Version", Kind::kText},
    Row{CLPROOF_NAMED(CL_PLATFORM_PROFILE), "Profile", Kind::kText},
    Row{CLPROOF_NAMED(CL_PLATFORM_EXTENSIONS), "Extensions", Kind::kWords},
};

constexpr std::array kDeviceRows{
    Row{CLPROOF_NAMED(CL_DEVICE_TYPE), "Type", Kind::kDeviceType},
    Row{CLPROOF_NAMED(CL_DEVICE_NAME), "Name", Kind::kText},
    Row{CLPROOF_NAMED(CL_DEVICE_VENDOR), "Vendor", Kind::kText},
    Row{CLPROOF_NAMED(CL_DRIVER_VERSION), "Driver version", Kind::kText},
    Row{CLPROOF_NAMED(CL_DEVICE_VERSION), "OpenCL version", Kind::kText},
    Row{CLPROOF_NAMED(CL_DEVICE_OPENCL_C_VERSION), "OpenCL C version", Kind::kText, {1, 1}},
    Row{CLPROOF_NAMED(CL_DEVICE_PROFILE), "Profile", Kind::kText},
    Row{CLPROOF_NAMED(CL_DEVICE_MAX_COMPUTE_UNITS), "Compute units", Kind::kCount},
    Row{CLPROOF_NAMED(CL_DEVICE_MAX_CLOCK_FREQUENCY), "Clock", Kind::kMegahertz},
    Row{CLPROOF_NAMED(CL_DEVICE_ADDRESS_BITS), "Address bits", Kind::kCount},
    Row{CLPROOF_NAMED(CL_DEVICE_ENDIAN_LITTLE), "Little-endian", Kind::kBool},
    Row{CLPROOF_NAMED(CL_DEVICE_ERROR_CORRECTION_SUPPORT), "ECC", Kind::kBool},
    Row{CLPROOF_NAMED(CL_DEVICE_GLOBAL_MEM_SIZE), "Global memory", Kind::kBytes},
    Row{CLPROOF_NAMED(CL_DEVICE_MAX_MEM_ALLOC_SIZE), "Largest allocation", Kind::kBytes},
    Row{CLPROOF_NAMED(CL_DEVICE_MEM_BASE_ADDR_ALIGN), "Buffer alignment", Kind::kBits},
    Row{CLPROOF_NAMED(CL_DEVICE_LOCAL_MEM_SIZE), "Local memory", Kind::kBytes},
    Row{CLPROOF_NAMED(CL_DEVICE_MAX_CONSTANT_BUFFER_SIZE), "Constant memory", Kind::kBytes},
    Row{CLPROOF_NAMED(CL_DEVICE_MAX_CONSTANT_ARGS), "Constant arguments", Kind::kCount},
    Row{CLPROOF_NAMED(CL_DEVICE_MAX_WORK_GROUP_SIZE), "Largest work-group", Kind::kSize},
    Row{CLPROOF_NAMED(CL_DEVICE_MAX_WORK_ITEM_DIMENSIONS), "Dimensions", Kind::kCount},
    Row{CLPROOF_NAMED(CL_DEVICE_MAX_WORK_ITEM_SIZES), "Work-items by dimension", Kind::kSizes},
    Row{CLPROOF_NAMED(CL_DEVICE_SINGLE_FP_CONFIG), "Float", Kind::kFloatConfig},
    Row{CLPROOF_NAMED(CL_DEVICE_DOUBLE_FP_CONFIG), "Double", Kind::kFloatConfig, {1, 2}, "cl_khr_fp64"},
    Row{CLPROOF_NAMED(CL_DEVICE_HALF_FP_CONFIG), "Half", Kind::kFloatConfig, kNoVersion, "cl_khr_fp16"},
    Row{CLPROOF_NAMED(CL_DEVICE_EXTENSIONS), "Extensions", Kind::kWords},
};

constexpr std::array kTypeFlags{
    Flag{CLPROOF_NAMED(CL_DEVICE_TYPE_CPU), "CPU"},
    Flag{CLPROOF_NAMED(CL_DEVICE_TYPE_GPU), "GPU"},
    Flag{CLPROOF_NAMED(CL_DEVICE_TYPE_ACCELERATOR), "accelerator"},
    Flag{CLPROOF_NAMED(CL_DEVICE_TYPE_CUSTOM), "custom"},
    Flag{CLPROOF_NAMED(CL_DEVICE_TYPE_DEFAULT), "default"},
};

constexpr std::array kFloatFlags{
    Flag{CLPROOF_NAMED(CL_FP_DENORM), "subnormals"},
    Flag{CLPROOF_NAMED(CL_FP_INF_NAN), "inf and NaN"},
    Flag{CLPROOF_NAMED(CL_FP_ROUND_TO_NEAREST), "round to nearest"},
    Flag{CLPROOF_NAMED(CL_FP_ROUND_TO_ZERO), "round to zero"},
    Flag{CLPROOF_NAMED(CL_FP_ROUND_TO_INF), "round to infinity"},
    Flag{CLPROOF_NAMED(CL_FP_FMA), "fma"},
    Flag{CLPROOF_NAMED(CL_FP_SOFT_FLOAT), "in software"},
    Flag{CLPROOF_NAMED(CL_FP_CORRECTLY_ROUNDED_DIVIDE_SQRT), "correctly rounded divide and sqrt"},
};

#undef CLPROOF_NAMED

std::vector<Flag> flags_in(cl_bitfield bits, std::span<const Flag> known) {
  std::vector<Flag> set(known.begin(), known.end());
  std::erase_if(set, [bits](const Flag& flag) { return (bits & flag.bit) == 0; });
  return set;
}

template <class T>
T ask(cl_platform_id platform, cl_uint code) {
  return ocl::platform_info<T>(platform, code);
}

template <class T>
T ask(cl_device_id device, cl_uint code) {
  return ocl::device_info<T>(device, code);
}

template <class Object>
decltype(Property::value) read_value(Object object, const Row& row) {
  switch (row.kind) {
    case Kind::kText:
    case Kind::kWords:
      return ask<std::string>(object, row.code);
    case Kind::kSize:
      return std::uint64_t{ask<std::size_t>(object, row.code)};
    case Kind::kSizes:
      return ask<std::vector<std::size_t>>(object, row.code);
    case Kind::kBytes:
      return std::uint64_t{ask<cl_ulong>(object, row.code)};
    case Kind::kBool:
      return ask<cl_bool>(object, row.code) != CL_FALSE;
    case Kind::kDeviceType:
      return flags_in(ask<cl_device_type>(object, row.code), kTypeFlags);
    case Kind::kFloatConfig: {
      // The last flag is defined for single precision only, whatever a driver leaves in that bit.
      const std::size_t defined = kFloatFlags.size() - (row.code == CL_DEVICE_SINGLE_FP_CONFIG ? 0 : 1);
      return flags_in(ask<cl_device_fp_config>(object, row.code), std::span(kFloatFlags).first(defined));
    }
    default:
      return std::uint64_t{ask<cl_uint>(object, row.code)};
  }
}

template <class Object>
Property read_property(Object object, const Row& row) {
  try {
    return {row.query, row.label, row.kind, read_value(object, row)};
  } catch (const ocl::Error& error) {
    return {row.query, row.label, row.kind, QueryFailure{error.what()}};
  }
}

// A device that will not say what it has is asked anyway.
bool has_query(cl_device_id device, const Row& row) {
  try {
    if (ocl::parse_version(ask<std::string>(device, CL_DEVICE_VERSION)) >= row.since) return true;
    const auto extensions = ocl::split_words(ask<std::string>(device, CL_DEVICE_EXTENSIONS));
    return std::ranges::find(extensions, row.extension) != extensions.end();
  } catch (const ocl::Error&) {
    return true;
  }
}

}  // namespace

std::vector<Property> platform_properties(cl_platform_id platform) {
  std::vector<Property> properties;
  properties.reserve(kPlatformRows.size());
  for (const Row& row : kPlatformRows) properties.push_back(read_property(platform, row));
  return properties;
}

std::vector<Property> device_properties(cl_device_id device) {
  std::vector<Property> properties;
  for (const Row& row : kDeviceRows) {
    if (has_query(device, row)) {
      properties.push_back(read_property(device, row));
    } else if (row.kind == Kind::kFloatConfig) {
      properties.push_back({row.query, row.label, row.kind, std::vector<Flag>()});
    }
  }
  return properties;
}

}  // namespace clproof::info
