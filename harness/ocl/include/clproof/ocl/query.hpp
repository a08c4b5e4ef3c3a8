#pragma once

#include <cstddef>
#include <string>
#include <string_view>
#include <type_traits>
#include <vector>

#include "clproof/ocl/error.hpp"

namespace clproof::ocl {

// Any clGet...Info call. T is a fixed-size value, a std::string or a std::vector of any length.
template <class T, class Getter, class... Keys>
T query(std::string_view call, Getter getter, Keys... keys) {
  T value{};
  if constexpr (std::is_trivially_copyable_v<T>) {
    // NOLINTNEXTLINE(bugprone-sizeof-expression): T may be a handle, which is a pointer.
    check(getter(keys..., sizeof(T), &value, nullptr), call);
  } else {
    std::size_t bytes = 0;
    check(getter(keys..., 0, nullptr, &bytes), call);
    value.resize(bytes / sizeof(typename T::value_type));
    if (!value.empty()) {
      check(getter(keys..., value.size() * sizeof(typename T::value_type), value.data(), nullptr), call);
    }
    if constexpr (std::is_same_v<T, std::string>) value.resize(std::string_view(value.c_str()).size());
  }
  return value;
}

template <class T>
T platform_info(cl_platform_id platform, cl_platform_info name) {
  return query<T>("clGetPlatformInfo", clGetPlatformInfo, platform, name);
}

template <class T>
T device_info(cl_device_id device, cl_device_info name) {
  return query<T>("clGetDeviceInfo", clGetDeviceInfo, device, name);
}

template <class T>
T buffer_info(cl_mem buffer, cl_mem_info name) {
  return query<T>("clGetMemObjectInfo", clGetMemObjectInfo, buffer, name);
}

// Both are empty, not errors, when there is nothing to list.
std::vector<cl_platform_id> platform_ids();
std::vector<cl_device_id> device_ids(cl_platform_id platform, cl_device_type type);

// The words of a list such as CL_DEVICE_EXTENSIONS.
std::vector<std::string> split_words(const std::string& text);

}  // namespace clproof::ocl
