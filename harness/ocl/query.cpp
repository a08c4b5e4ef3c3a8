#include "clproof/ocl/query.hpp"

#include <iterator>
#include <locale>
#include <sstream>

namespace clproof::ocl {
namespace {

template <class Id, class Lister, class... Keys>
std::vector<Id> list_ids(std::string_view call, cl_int none_found, Lister lister, Keys... keys) {
  cl_uint count = 0;
  const cl_int code = lister(keys..., 0, nullptr, &count);
  if (code == none_found) return {};
  check(code, call);
  std::vector<Id> ids(count);
  if (count != 0) check(lister(keys..., count, ids.data(), nullptr), call);
  return ids;
}

}  // namespace

std::vector<cl_platform_id> platform_ids() {
  return list_ids<cl_platform_id>("clGetPlatformIDs", CL_PLATFORM_NOT_FOUND_KHR, clGetPlatformIDs);
}

std::vector<cl_device_id> device_ids(cl_platform_id platform, cl_device_type type) {
  return list_ids<cl_device_id>("clGetDeviceIDs", CL_DEVICE_NOT_FOUND, clGetDeviceIDs, platform, type);
}

std::vector<std::string> split_words(const std::string& text) {
  std::istringstream stream(text);
  stream.imbue(std::locale::classic());
  return {std::istream_iterator<std::string>(stream), std::istream_iterator<std::string>()};
}

}  // namespace clproof::ocl
