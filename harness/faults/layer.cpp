// An OpenCL layer that makes a sound driver faulty, to show that the suites notice.

#include "clproof/ocl/api.hpp"
// The layer's header needs the target version that api.hpp sets.
#include <CL/cl_layer.h>
#include <unistd.h>

#include <algorithm>
#include <csignal>
#include <cstdlib>
#include <cstring>
#include <fstream>
#include <iostream>
#include <map>
#include <mutex>
#include <regex>
#include <tuple>

#include "clproof/ocl/query.hpp"
#include "faults/fault.hpp"
#include "text/strings.hpp"

namespace clproof::faults {
namespace {

// The layer's entry points are plain C functions, so they can only find their state here.
struct Layer {
  cl_icd_dispatch next{};
  cl_icd_dispatch own{};
  std::vector<Fault> faults;
  std::mutex mutex;
  std::map<std::string, std::size_t> calls_seen;
};

Layer& layer() {
  // Never destroyed: a driver's threads may still call in while the process exits.
  static auto* const kLayer = new Layer();
  return *kLayer;
}

// The first fault of a kind that `applies` to; it is logged as fired.
template <class Predicate>
const Fault* fire(Kind kind, Predicate applies) {
  for (const Fault& fault : layer().faults) {
    if (fault.kind != kind || !applies(fault)) continue;
    if (const char* log = std::getenv(kLogVariable))
      std::ofstream(log, std::ios::app) << fault.arguments[0] << '\n';
    return &fault;
  }
  return nullptr;
}

std::string rewrite(std::string source) {
  for (const Fault& fault : layer().faults) {
    std::string changed = source;
    if (fault.kind == Kind::kReplaceSource) {
      changed = std::regex_replace(source, std::regex(fault.arguments[0]), fault.arguments[1]);
    } else if (fault.kind == Kind::kPrependSource) {
      changed = std::regex_replace(fault.arguments[0], std::regex(R"(\\n)"), "\n") + "\n" + source;
    }
    fire(fault.kind, [&](const Fault& other) { return &other == &fault && changed != source; });
    source = std::move(changed);
  }
  return source;
}

cl_program CL_API_CALL create_program(cl_context context, cl_uint count, const char** strings,
                                      const std::size_t* lengths, cl_int* code) {
  std::string source;
  for (cl_uint i = 0; i < count; ++i) {
    source.append(strings[i], lengths != nullptr && lengths[i] != 0 ? lengths[i] : std::strlen(strings[i]));
  }
  source = rewrite(source);
  const char* text = source.c_str();
  return layer().next.clCreateProgramWithSource(context, 1, &text, nullptr, code);
}

cl_int CL_API_CALL launch(cl_command_queue queue, cl_kernel kernel, cl_uint dimensions,
                          const std::size_t* offset, const std::size_t* global, const std::size_t* local,
                          cl_uint wait_count, const cl_event* wait_for, cl_event* event) {
  const auto& next = layer().next;
  const auto name = ocl::query<std::string>("clGetKernelInfo", next.clGetKernelInfo, kernel,
                                            cl_kernel_info{CL_KERNEL_FUNCTION_NAME});
  const auto is_target = [&](const Fault& fault) { return text::matches_pattern(fault.arguments[0], name); };
  if (fire(Kind::kCrashKernel, is_target) != nullptr) std::abort();
  if (fire(Kind::kHangKernel, is_target) != nullptr) {
    while (true) pause();
  }
  if (fire(Kind::kSkipKernel, is_target) != nullptr) {
    return next.clEnqueueMarkerWithWaitList(queue, wait_count, wait_for, event);
  }
  return next.clEnqueueNDRangeKernel(queue, kernel, dimensions, offset, global, local, wait_count, wait_for,
                                     event);
}

cl_int answer(const void* bytes, std::size_t size, std::size_t capacity, void* value, std::size_t* size_out) {
  if (value != nullptr && capacity < size) return CL_INVALID_VALUE;
  if (value != nullptr) std::memcpy(value, bytes, size);
  if (size_out != nullptr) *size_out = size;
  return CL_SUCCESS;
}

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

// Puts fail_call in front of one entry of the dispatch table.
template <auto Entry, class Function>
struct Failable;

template <auto Entry, class Result, class... Args>
struct Failable<Entry, Result (*)(Args...)> {
  static inline std::string name;
  static inline Result (*inner)(Args...) = nullptr;

  static Result CL_API_CALL call(Args... args) {
    std::unique_lock lock(layer().mutex);
    const std::string nth = std::to_string(++layer().calls_seen[name]);
    lock.unlock();
    const Fault* fault = fire(Kind::kFailCall, [&](const Fault& candidate) {
      return candidate.arguments[0] == name &&
             (candidate.arguments.size() < 3 || candidate.arguments[2] == nth);
    });
    if (fault == nullptr) return inner(args...);
    const cl_int code = std::stoi(fault->arguments[1]);
    if constexpr (std::is_same_v<Result, cl_int>) {
      return code;
    } else {
      if (cl_int* code_out = std::get<sizeof...(Args) - 1>(std::tie(args...))) *code_out = code;
      return nullptr;
    }
  }
};

template <auto Entry>
void make_failable(const char* name) {
  auto& entry = layer().own.*Entry;
  using Wrapper = Failable<Entry, std::remove_reference_t<decltype(entry)>>;
  Wrapper::name = name;
  Wrapper::inner = entry != nullptr ? entry : layer().next.*Entry;
  entry = Wrapper::call;
}

void fill_dispatch_table() {
  cl_icd_dispatch& own = layer().own;
  own.clCreateProgramWithSource = create_program;
  own.clEnqueueNDRangeKernel = launch;
  own.clGetDeviceInfo = get_info<&cl_icd_dispatch::clGetDeviceInfo>;
  own.clGetPlatformInfo = get_info<&cl_icd_dispatch::clGetPlatformInfo>;
#define CLPROOF_FAILABLE(call) make_failable<&cl_icd_dispatch::call>(#call)
  CLPROOF_FAILABLE(clGetDeviceIDs);
  CLPROOF_FAILABLE(clCreateContext);
  CLPROOF_FAILABLE(clCreateCommandQueue);
  CLPROOF_FAILABLE(clCreateBuffer);
  CLPROOF_FAILABLE(clCreateSubBuffer);
  CLPROOF_FAILABLE(clCreateProgramWithSource);
  CLPROOF_FAILABLE(clBuildProgram);
  CLPROOF_FAILABLE(clCreateKernel);
  CLPROOF_FAILABLE(clSetKernelArg);
  CLPROOF_FAILABLE(clEnqueueNDRangeKernel);
  CLPROOF_FAILABLE(clEnqueueReadBuffer);
  CLPROOF_FAILABLE(clEnqueueWriteBuffer);
  CLPROOF_FAILABLE(clEnqueueMapBuffer);
  CLPROOF_FAILABLE(clWaitForEvents);
  CLPROOF_FAILABLE(clFinish);
#undef CLPROOF_FAILABLE
}

}  // namespace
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
  clproof::faults::fill_dispatch_table();
  *num_entries_ret = static_cast<cl_uint>(entries);
  *layer_dispatch_ret = &layer.own;
  return CL_SUCCESS;
}
}
