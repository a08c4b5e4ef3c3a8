#include "transform_checks/peers/cufft.hpp"

#include <fmt/format.h>

#include <array>
#include <bit>
#include <climits>
#include <cstdint>
#include <vector>

#include "cases/case_context.hpp"
#include "os/shared_library.hpp"
#include "transform_checks/fft_traits.hpp"

namespace clproof {
namespace {

using DevicePointer = unsigned long long;

os::SharedLibrary first_that_loads(const std::vector<const char*>& names) {
  for (const char* name : names) {
    if (os::SharedLibrary library(name); library.is_loaded()) return library;
  }
  throw SkipCase(fmt::format("{} does not load", fmt::join(names, " or ")));
}

// A library of C functions that return 0 for success.
class CudaLibrary {
 public:
  explicit CudaLibrary(const std::vector<const char*>& names) : library_(first_that_loads(names)) {}

  // The arguments must have exactly the types of the function's parameters.
  template <class... Arguments>
  int status_of(const char* name, Arguments... arguments) const {
    void* symbol = library_.find(name);
    return symbol == nullptr ? -1 : reinterpret_cast<int (*)(Arguments...)>(symbol)(arguments...);
  }

  template <class... Arguments>
  void call(const char* name, Arguments... arguments) const {
    if (const int status = status_of(name, arguments...); status != 0) {
      throw std::runtime_error(fmt::format("{} returns {}", name, status));
    }
  }

 private:
  os::SharedLibrary library_;
};

const CudaLibrary& driver() {
  static const CudaLibrary library({"libcuda.so.1"});
  return library;
}

const CudaLibrary& cufft() {
  static const CudaLibrary library({"libcufft.so", "libcufft.so.12", "libcufft.so.11", "libcufft.so.10",
                                    "/usr/local/cuda/lib64/libcufft.so"});
  return library;
}

class CudaMemory : public Memory {
 public:
  explicit CudaMemory(std::size_t bytes) { driver_.call("cuMemAlloc_v2", &start_, bytes); }
  ~CudaMemory() override { driver_.status_of("cuMemFree_v2", start_); }
  CudaMemory(const CudaMemory&) = delete;
  CudaMemory& operator=(const CudaMemory&) = delete;

  void* handle() override { return std::bit_cast<void*>(static_cast<std::uintptr_t>(start_)); }
  void write(std::span<const std::byte> from) override {
    driver_.call("cuMemcpyHtoD_v2", start_, from.data(), from.size());
  }
  void read(std::span<std::byte> into, std::size_t offset) override {
    driver_.call("cuMemcpyDtoH_v2", into.data(), start_ + offset, into.size());
  }
  void repeat(std::size_t bytes, std::size_t offset) override {
    driver_.call("cuMemcpyDtoD_v2", start_ + offset, start_, bytes);
  }
  void finish() override { driver_.call("cuCtxSynchronize"); }

 private:
  const CudaLibrary& driver_ = driver();
  DevicePointer start_ = 0;
};

struct Kind {
  int type;  // a cufftType
  const char* execute;
};

// Complex, from real and to real; single, then double.
constexpr std::array<Kind, 6> kKinds{{{0x29, "cufftExecC2C"},
                                      {0x2A, "cufftExecR2C"},
                                      {0x2C, "cufftExecC2R"},
                                      {0x69, "cufftExecZ2Z"},
                                      {0x6A, "cufftExecD2Z"},
                                      {0x6C, "cufftExecZ2D"}}};

class CufftPlan {
 public:
  CufftPlan(const fft::Problem& problem, int type) {
    std::vector<int> slowest_first(problem.lengths.rbegin(), problem.lengths.rend());
    int* const packed = nullptr;
    cufft_.call("cufftPlanMany", &handle_, static_cast<int>(slowest_first.size()), slowest_first.data(),
                packed, 1, 0, packed, 1, 0, type, static_cast<int>(problem.batch));
  }
  ~CufftPlan() { cufft_.status_of("cufftDestroy", handle_); }
  CufftPlan(const CufftPlan&) = delete;
  CufftPlan& operator=(const CufftPlan&) = delete;

  int get() const { return handle_; }

 private:
  const CudaLibrary& cufft_ = cufft();
  int handle_ = 0;
};

}  // namespace

void open_cufft(const std::string& device_name) {
  int count = 0;
  if (driver().status_of("cuInit", 0U) == 0) driver().call("cuDeviceGetCount", &count);
  for (int ordinal = 0; ordinal < count; ++ordinal) {
    int device = 0;
    std::array<char, 256> name{};
    driver().call("cuDeviceGet", &device, ordinal);
    driver().call("cuDeviceGetName", name.data(), static_cast<int>(name.size() - 1), device);
    if (device_name != name.data()) continue;
    cufft();
    void* context = nullptr;
    driver().call("cuDevicePrimaryCtxRetain", &context, device);
    driver().call("cuCtxSetCurrent", context);
    return;
  }
  throw SkipCase("the device is not one of CUDA's");
}

std::unique_ptr<Memory> cuda_memory(std::size_t bytes) {
  return std::make_unique<CudaMemory>(bytes);
}

std::function<void()> plan_with_cufft(const fft::Problem& problem, Memory& data) {
  if (points_of(problem) * problem.batch > INT_MAX) throw SkipCase("the cuFFT adapter counts in 32 bits");
  const bool real = is_real(problem);
  const bool forward = is_forward(problem);
  const Kind kind = kKinds.at((problem.precision == fft::Precision::kSingle ? 0 : 3) + (!real     ? 0
                                                                                        : forward ? 1
                                                                                                  : 2));
  return [=, plan = std::make_shared<CufftPlan>(problem, kind.type), start = data.handle()] {
    if (real) {
      cufft().call(kind.execute, plan->get(), start, start);
    } else {
      cufft().call(kind.execute, plan->get(), start, start, forward ? -1 : 1);
    }
  };
}

}  // namespace clproof
