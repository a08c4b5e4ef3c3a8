#include <algorithm>

#include "catalog.hpp"
#include "text/strings.hpp"

namespace clproof::self_check {
namespace {

testing::PlantedFault number(cl_device_info query, std::uint64_t value) {
  return {"device_number", std::to_string(query), std::to_string(value)};
}

testing::PlantedFault words(cl_device_info query, const std::string& value) {
  return {"device_text", std::to_string(query), value};
}

}  // namespace

std::vector<Weakness> weaknesses(const ocl::DeviceFacts& device) {
  Words extensions = device.extensions;
  std::erase(extensions, "cl_khr_fp64");
  // A kernel that uses double all the same must not build.
  const Faults no_fp64{number(CL_DEVICE_DOUBLE_FP_CONFIG, 0),
                       words(CL_DEVICE_EXTENSIONS, text::join(extensions, " ")),
                       {"replace_source", R"(\bdouble(\d*\b[ *)]))", "no_such_type$1"}};
  // The option flushes doubles too, which no device may do unasked, so this one has none.
  Faults no_subnormals{
      number(CL_DEVICE_SINGLE_FP_CONFIG, device.float_config & ~cl_device_fp_config{CL_FP_DENORM}),
      {"build_option", "-cl-denorms-are-zero"}};
  no_subnormals.insert(no_subnormals.end(), no_fp64.begin(), no_fp64.end());
  return {
      {"no fp64", no_fp64},
      {"no subnormals", no_subnormals, "_ftz"},
      {"the embedded profile", {words(CL_DEVICE_PROFILE, "EMBEDDED_PROFILE")}},
      {"small limits",
       {number(CL_DEVICE_MAX_WORK_GROUP_SIZE, std::min<std::size_t>(device.max_work_group_size, 64)),
        number(CL_DEVICE_LOCAL_MEM_SIZE, std::min<std::uint64_t>(device.local_memory_bytes, 16 << 10)),
        number(CL_DEVICE_MAX_MEM_ALLOC_SIZE,
               std::min<std::uint64_t>(device.max_allocation_bytes, 32 << 20))}},
  };
}

}  // namespace clproof::self_check
