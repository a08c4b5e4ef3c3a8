// Faults in what platforms and devices say about themselves.

#include <cstring>

#include "faults/layer.hpp"

namespace clproof::faults {
namespace {

template <auto Entry, class Object>
cl_int CL_API_CALL get_info(Object object, cl_uint query, std::size_t capacity, void* value,
                            std::size_t* size_out) {
  const auto is_target = [&](const Fault& fault) { return fault.arguments[0] == std::to_string(query); };
  if (fire(Kind::kFailQuery, is_target) != nullptr) return CL_INVALID_VALUE;
  if (const Fault* fault = fire(Kind::kDeviceText, is_target)) {
    return answer(fault->arguments[1].c_str(), fault->arguments[1].size() + 1, capacity, value, size_out);
  }
  if (const Fault* fault = fire(Kind::kDeviceNumber, is_target)) {
    std::size_t size = 0;
    (layer().next.*Entry)(object, query, 0, nullptr, &size);
    const cl_ulong wide = std::stoull(fault->arguments[1]);
    const auto narrow = static_cast<cl_uint>(wide);
    return size == sizeof narrow ? answer(&narrow, sizeof narrow, capacity, value, size_out)
                                 : answer(&wide, sizeof wide, capacity, value, size_out);
  }
  return (layer().next.*Entry)(object, query, capacity, value, size_out);
}

}  // namespace

cl_int answer(const void* bytes, std::size_t size, std::size_t capacity, void* value, std::size_t* size_out) {
  if (value != nullptr && capacity < size) return CL_INVALID_VALUE;
  if (value != nullptr) std::memcpy(value, bytes, size);
  if (size_out != nullptr) *size_out = size;
  return CL_SUCCESS;
}

void intercept_queries(cl_icd_dispatch& table) {
  table.clGetDeviceInfo = get_info<&cl_icd_dispatch::clGetDeviceInfo>;
  table.clGetPlatformInfo = get_info<&cl_icd_dispatch::clGetPlatformInfo>;
}

}  // namespace clproof::faults
