// What is done to every call: failing it, and counting the handles that it makes and ends.

#include <atomic>
#include <cstdlib>
#include <string_view>
#include <tuple>

#include "faults/layer.hpp"

namespace clproof::faults {
namespace {

std::atomic<std::size_t> all_calls = 0;
std::atomic<long> references = 0;

const Fault* planted_failure(std::string_view name, std::size_t nth_of_name) {
  const std::size_t nth_of_all = ++all_calls;
  for (const Fault& fault : layer().faults) {
    const bool any = fault.arguments[0] == "*";
    if (fault.kind != Kind::kFailCall || (!any && fault.arguments[0] != name)) continue;
    if (fault.arguments.size() > 2 && fault.arguments[2] != std::to_string(any ? nth_of_all : nth_of_name))
      continue;
    add_to_log(std::string(name));
    return &fault;
  }
  return nullptr;
}

template <class Argument>
long events_made(Argument argument) {
  if constexpr (std::is_same_v<Argument, cl_event*>) return argument != nullptr ? 1 : 0;
  return 0;
}

// Stands in front of one entry of the dispatch table.
template <auto Entry, class Function>
struct Wrapper;

template <auto Entry, class Result, class... Args>
struct Wrapper<Entry, Result (*)(Args...)> {
  static inline std::string_view name;
  static inline Result (*inner)(Args...) = nullptr;
  static inline std::atomic<std::size_t> calls = 0;

  static Result refuse(cl_int code, Args... args) {
    if constexpr (std::is_same_v<Result, cl_int>) {
      return code;
    } else {
      if (cl_int* code_out = std::get<sizeof...(Args) - 1>(std::tie(args...))) *code_out = code;
      return nullptr;
    }
  }

  static Result CL_API_CALL call(Args... args) {
    // A failed release leaks its handle, and the caller cannot prevent that.
    if (name.starts_with("clRelease")) {
      --references;
      return inner(args...);
    }
    if (const Fault* fault = planted_failure(name, ++calls))
      return refuse(std::stoi(fault->arguments[1]), args...);
    const Result result = inner(args...);
    if (std::is_same_v<Result, cl_int> == (result == Result{})) {
      references +=
          (events_made(args) + ... + (name.starts_with("clCreate") || name.starts_with("clRetain") ? 1 : 0));
    }
    return result;
  }
};

template <auto Entry>
void wrap(cl_icd_dispatch& table, std::string_view name) {
  auto& entry = table.*Entry;
  using Own = Wrapper<Entry, std::remove_reference_t<decltype(entry)>>;
  Own::name = name;
  Own::inner = entry != nullptr ? entry : layer().next.*Entry;
  entry = Own::call;
}

}  // namespace

void intercept_all_calls(cl_icd_dispatch& table) {
#define CLPROOF_WRAP(call) wrap<&cl_icd_dispatch::call>(table, #call)
#define CLPROOF_WRAP_REFERENCES(type) CLPROOF_WRAP(clRetain##type), CLPROOF_WRAP(clRelease##type)
  CLPROOF_WRAP(clGetPlatformInfo);
  CLPROOF_WRAP(clGetDeviceIDs);
  CLPROOF_WRAP(clGetDeviceInfo);
  CLPROOF_WRAP(clCreateContext);
  CLPROOF_WRAP(clCreateCommandQueue);
  CLPROOF_WRAP(clGetCommandQueueInfo);
  CLPROOF_WRAP(clCreateBuffer);
  CLPROOF_WRAP(clCreateSubBuffer);
  CLPROOF_WRAP(clGetMemObjectInfo);
  CLPROOF_WRAP(clCreateProgramWithSource);
  CLPROOF_WRAP(clCreateProgramWithBinary);
  CLPROOF_WRAP(clBuildProgram);
  CLPROOF_WRAP(clGetProgramInfo);
  CLPROOF_WRAP(clGetProgramBuildInfo);
  CLPROOF_WRAP(clCreateKernel);
  CLPROOF_WRAP(clGetKernelInfo);
  CLPROOF_WRAP(clGetKernelWorkGroupInfo);
  CLPROOF_WRAP(clSetKernelArg);
  CLPROOF_WRAP(clEnqueueNDRangeKernel);
  CLPROOF_WRAP(clEnqueueReadBuffer);
  CLPROOF_WRAP(clEnqueueWriteBuffer);
  CLPROOF_WRAP(clEnqueueCopyBuffer);
  CLPROOF_WRAP(clEnqueueFillBuffer);
  CLPROOF_WRAP(clEnqueueMapBuffer);
  CLPROOF_WRAP(clEnqueueUnmapMemObject);
  CLPROOF_WRAP(clEnqueueMarker);
  CLPROOF_WRAP(clEnqueueMarkerWithWaitList);
  CLPROOF_WRAP(clCreateUserEvent);
  CLPROOF_WRAP(clSetUserEventStatus);
  CLPROOF_WRAP(clGetEventInfo);
  CLPROOF_WRAP(clGetEventProfilingInfo);
  CLPROOF_WRAP(clWaitForEvents);
  CLPROOF_WRAP(clFlush);
  CLPROOF_WRAP(clFinish);
  CLPROOF_WRAP_REFERENCES(Context);
  CLPROOF_WRAP_REFERENCES(CommandQueue);
  CLPROOF_WRAP_REFERENCES(MemObject);
  CLPROOF_WRAP_REFERENCES(Program);
  CLPROOF_WRAP_REFERENCES(Kernel);
  CLPROOF_WRAP_REFERENCES(Event);
#undef CLPROOF_WRAP_REFERENCES
#undef CLPROOF_WRAP

  if (!is_planted(Kind::kCountCalls)) return;
  std::atexit([] {
    add_to_log(std::string(kCountsPrefix) + std::to_string(all_calls) + " " + std::to_string(references));
  });
}

}  // namespace clproof::faults
