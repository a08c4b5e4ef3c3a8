#include "transform_checks/peers/cufft.hpp"

#include <algorithm>
#include <array>
#include <bit>
#include <climits>
#include <cstdint>
#include <vector>

#include "cases/case_context.hpp"
#include "loaded_library.hpp"
#include "transform_checks/fft_traits.hpp"

namespace clproof {
namespace {

using DevicePointer = unsigned long long;
using CudaLibrary = LoadedLibrary<int>;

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

// One side in cuFFT's "advanced data layout".
struct Embedding {
  Embedding(const Side& side, std::size_t rank)
      : extents(rank, static_cast<int>(side.counts[rank - 1])),
        stride(static_cast<int>(side.strides[0])),
        distance(static_cast<int>(side.strides[kBatchAxis])) {
    for (std::size_t axis = 1; axis < rank; ++axis)
      extents[rank - axis] = static_cast<int>(side.strides[axis] / side.strides[axis - 1]);
  }

  std::vector<int> extents;  // of the array around the data, the slowest first
  int stride;
  int distance;
};

class CufftPlan {
 public:
  CufftPlan(const fft::Problem& problem, int type) {
    std::vector<int> slowest_first(problem.lengths.rbegin(), problem.lengths.rend());
    const DataLayout layout = layout_of(problem);
    Embedding from(layout.input, slowest_first.size());
    Embedding to(layout.output, slowest_first.size());
    const bool packed = is_packed(problem);
    cufft_.call("cufftPlanMany", &handle_, static_cast<int>(slowest_first.size()), slowest_first.data(),
                packed ? nullptr : from.extents.data(), from.stride, from.distance,
                packed ? nullptr : to.extents.data(), to.stride, to.distance, type,
                static_cast<int>(problem.batch));
  }
  // `type` is the cudaDataType of both sides and of the arithmetic.
  CufftPlan(const fft::ArrayProblem& problem, int type) {
    std::vector<long long> lengths(problem.shape.begin() + 1, problem.shape.end());
    long long* const packed = nullptr;
    std::size_t scratch_bytes = 0;
    cufft_.call("cufftCreate", &handle_);
    cufft_.call("cufftXtMakePlanMany", handle_, static_cast<int>(lengths.size()), lengths.data(), packed, 1LL,
                0LL, type, packed, 1LL, 0LL, type, static_cast<long long>(problem.shape[0]), &scratch_bytes,
                type);
  }
  ~CufftPlan() { cufft_.status_of("cufftDestroy", handle_); }
  CufftPlan(const CufftPlan&) = delete;
  CufftPlan& operator=(const CufftPlan&) = delete;

  int get() const { return handle_; }

 private:
  const CudaLibrary& cufft_ = cufft();
  int handle_ = 0;
};

// data[i] *= factors[i % period], for complex floats.
constexpr const char* kProductInPtx = R"(.version 6.0
.target sm_50
.address_size 64
.visible .entry product(.param .u64 data, .param .u64 factors, .param .u32 period, .param .u32 count) {
  .reg .u32 i, n, t;
  .reg .u64 at, from;
  .reg .f32 a, b, c, d, re, im;
  .reg .pred is_beyond;
  mov.u32 i, %ctaid.x;
  mov.u32 n, %ntid.x;
  mov.u32 t, %tid.x;
  mad.lo.u32 i, i, n, t;
  ld.param.u32 n, [count];
  setp.ge.u32 is_beyond, i, n;
  @is_beyond ret;
  ld.param.u64 at, [data];
  mad.wide.u32 at, i, 8, at;
  ld.global.v2.f32 {a, b}, [at];
  ld.param.u32 n, [period];
  rem.u32 i, i, n;
  ld.param.u64 from, [factors];
  mad.wide.u32 from, i, 8, from;
  ld.global.v2.f32 {c, d}, [from];
  mul.f32 re, b, d;
  neg.f32 re, re;
  fma.rn.f32 re, a, c, re;
  mul.f32 im, b, c;
  fma.rn.f32 im, a, d, im;
  st.global.v2.f32 [at], {re, im};
  ret;
})";

class CudaProduct {
 public:
  // The factors include the division by their number.
  CudaProduct(std::span<const double> spectrum, std::size_t count)
      : factors_(spectrum.size() * sizeof(float)),
        period_(static_cast<unsigned>(spectrum.size() / 2)),
        count_(static_cast<unsigned>(count)) {
    std::vector<float> scaled;
    for (const double part : spectrum) scaled.push_back(static_cast<float>(part / period_));
    factors_.write(std::as_bytes(std::span(scaled)));
    driver().call("cuModuleLoadData", &module_, kProductInPtx);
    driver().call("cuModuleGetFunction", &function_, module_, "product");
  }
  ~CudaProduct() { driver_.status_of("cuModuleUnload", module_); }
  CudaProduct(const CudaProduct&) = delete;
  CudaProduct& operator=(const CudaProduct&) = delete;

  void enqueue(void* data) {
    constexpr unsigned kGroupSize = 512;
    void* factors = factors_.handle();
    std::array<void*, 4> arguments{&data, &factors, &period_, &count_};
    void* const none = nullptr;
    driver_.call("cuLaunchKernel", function_, (count_ + kGroupSize - 1) / kGroupSize, 1U, 1U, kGroupSize, 1U,
                 1U, 0U, none, arguments.data(), none);
  }

 private:
  const CudaLibrary& driver_ = driver();
  CudaMemory factors_;
  unsigned period_;
  unsigned count_;
  void* module_ = nullptr;
  void* function_ = nullptr;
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

std::function<void()> plan_with_cufft(const fft::Problem& problem, Memory& input, Memory& output) {
  if (std::max(input_side(problem).extent(), output_side(problem).extent()) > INT_MAX)
    throw SkipCase("the cuFFT adapter counts in 32 bits");
  const bool real = is_real(problem);
  const bool forward = is_forward(problem);
  const Kind kind = kKinds.at((problem.precision == fft::Precision::kSingle ? 0 : 3) + (!real     ? 0
                                                                                        : forward ? 1
                                                                                                  : 2));
  return [=, plan = std::make_shared<CufftPlan>(problem, kind.type), from = input.handle(),
          to = output.handle()] {
    if (real) {
      cufft().call(kind.execute, plan->get(), from, to);
    } else {
      cufft().call(kind.execute, plan->get(), from, to, forward ? -1 : 1);
    }
  };
}

std::function<void()> plan_with_cufft(const fft::ArrayProblem& problem, std::span<const double> spectrum,
                                      Memory& input, Memory& output) {
  constexpr int kComplexFloat = 4;
  constexpr int kComplexHalf = 6;
  const bool convolves = problem.product == fft::Product::kConvolution;
  const bool is_half = problem.input.encoding == fft::Encoding::kHalf;
  const std::size_t points = Grid{problem.shape}.size();
  if (!is_plain_batch(problem) || points > INT_MAX)
    throw SkipCase(
        "its adapter takes forward transforms and convolutions of complex floats, and transforms of halves");
  const auto plan = std::make_shared<CufftPlan>(problem, is_half ? kComplexHalf : kComplexFloat);
  const auto product = convolves ? std::make_shared<CudaProduct>(spectrum, points) : nullptr;
  return [=, from = input.handle(), to = output.handle()] {
    cufft().call("cufftXtExec", plan->get(), from, to, -1);
    if (!product) return;
    product->enqueue(to);
    cufft().call("cufftXtExec", plan->get(), to, to, 1);
  };
}

}  // namespace clproof
