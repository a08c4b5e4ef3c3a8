#include "faults/layer.hpp"

#include <cstdlib>
#include <cstring>
#include <fstream>
#include <iostream>

namespace clproof::faults {

Layer& layer() {
  // Never destroyed: a driver's threads may still call in while the process exits.
  static auto* const kLayer = new Layer();
  return *kLayer;
}

void add_to_log(const std::string& line) {
  if (const char* log = std::getenv(kLogVariable)) std::ofstream(log, std::ios::app) << line + "\n";
}

}  // namespace clproof::faults

extern "C" {

cl_int CL_API_CALL clGetLayerInfo(cl_layer_info param_name, size_t param_value_size, void* param_value,
                                  size_t* param_value_size_ret) {
  if (param_name != CL_LAYER_API_VERSION) return CL_INVALID_VALUE;
  const cl_layer_api_version version = CL_LAYER_API_VERSION_100;
  return clproof::faults::answer(&version, sizeof version, param_value_size, param_value,
                                 param_value_size_ret);
}

cl_int CL_API_CALL clInitLayer(cl_uint num_entries, const cl_icd_dispatch* target_dispatch,
                               cl_uint* num_entries_ret, const cl_icd_dispatch** layer_dispatch_ret) {
  auto& layer = clproof::faults::layer();
  try {
    const char* faults = std::getenv(clproof::faults::kFaultsVariable);
    layer.faults = clproof::faults::parse_faults(faults == nullptr ? "" : faults);
  } catch (const std::invalid_argument& error) {
    // Going on without the fault would make a test of the harness pass for the wrong reason.
    std::cerr << clproof::faults::kFaultsVariable << ": " << error.what() << '\n';
    std::abort();
  }
  const std::size_t entries = std::min<std::size_t>(num_entries, sizeof layer.next / sizeof(void*));
  std::memcpy(&layer.next, target_dispatch, entries * sizeof(void*));
  static cl_icd_dispatch own{};
  clproof::faults::intercept_programs(own);
  clproof::faults::intercept_launches(own);
  clproof::faults::intercept_queries(own);
  clproof::faults::intercept_all_calls(own);
  *num_entries_ret = static_cast<cl_uint>(entries);
  *layer_dispatch_ret = &own;
  return CL_SUCCESS;
}
}
