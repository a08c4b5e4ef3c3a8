// Runs transforms through the C interface and the clFFT drop-in, on the first device, and compares them with
// plain sums. It uses nothing else of clproof, since the harness does not build for Windows.
#define CL_TARGET_OPENCL_VERSION 120

#include <clFFT.h>
#include <clproof/fft.h>

#include <cstdio>
#include <functional>
#include <future>
#include <limits>
#include <memory>
#include <random>
#include <stdexcept>
#include <string>
#include <type_traits>

#include "plain_sums.hpp"

namespace {

using namespace plain_sums;
using Complex32 = std::complex<float>;
using Complex64 = std::complex<double>;

template <class Handle>
using Owned = std::shared_ptr<std::remove_pointer_t<Handle>>;

void require(bool condition, const std::string& complaint) {
  if (!condition) throw std::runtime_error(complaint);
}

void check(cl_int status) {
  require(status == CL_SUCCESS, "a call returned " + std::to_string(status));
}

void check(clproof_fft_status status) {
  require(status == CLPROOF_FFT_SUCCESS, clproof_fft_last_error());
}

// The same at every call, and exact in either precision.
template <class Element>
Values noise(std::size_t count) {
  std::minstd_rand engine(static_cast<unsigned>(count));
  const auto next = [&] { return static_cast<double>(engine() % 65536) / 32768 - 1; };
  Values values(count);
  for (auto& value : values) value = {next(), std::is_floating_point_v<Element> ? 0 : next()};
  return values;
}

// The limit is in epsilons of the expected root mean square, for every value.
template <class Element>
void compare(const std::vector<Element>& got, const Values& expected, double epsilons = 32) {
  double squares = 0;
  for (const auto& value : expected) squares += std::norm(value);
  const double unit = std::numeric_limits<decltype(std::abs(got[0]))>::epsilon() *
                      std::sqrt(squares / static_cast<double>(expected.size()));
  for (std::size_t i = 0; i < expected.size(); ++i) {
    const double error = std::abs(Complex64(got.at(i)) - expected[i]) / unit;
    require(error <= epsilons,
            "wrong value at " + std::to_string(i) + ", by " + std::to_string(error) + " epsilons");
  }
}

class Device {
 public:
  Device() {
    cl_platform_id platform = nullptr;
    check(clGetPlatformIDs(1, &platform, nullptr));
    check(clGetDeviceIDs(platform, CL_DEVICE_TYPE_ALL, 1, &id_, nullptr));
    cl_int status = CL_SUCCESS;
    context_ = {clCreateContext(nullptr, 1, &id_, nullptr, nullptr, &status), clReleaseContext};
    check(status);
    queue_ = {clCreateCommandQueue(context_.get(), id_, 0, &status), clReleaseCommandQueue};
    check(status);
  }

  template <class Element>
  Owned<cl_mem> upload(const Values& values) const {
    std::vector<Element> elements;
    for (const auto& value : values) {
      if constexpr (std::is_floating_point_v<Element>) {
        elements.push_back(static_cast<Element>(value.real()));
      } else {
        elements.emplace_back(value);
      }
    }
    cl_int status = CL_SUCCESS;
    Owned<cl_mem> buffer(clCreateBuffer(context_.get(), CL_MEM_COPY_HOST_PTR,
                                        elements.size() * sizeof(Element), elements.data(), &status),
                         clReleaseMemObject);
    check(status);
    return buffer;
  }

  template <class Element>
  std::vector<Element> download(const Owned<cl_mem>& buffer, std::size_t count) const {
    std::vector<Element> elements(count);
    check(clEnqueueReadBuffer(queue_.get(), buffer.get(), CL_TRUE, 0, count * sizeof(Element),
                              elements.data(), 0, nullptr, nullptr));
    return elements;
  }

  // Through the C interface.
  template <class In, class Out = In>
  std::vector<Out> transform(const std::string& problem, const Values& values, unsigned flags = 0) const {
    clproof_fft_plan* made = nullptr;
    check(clproof_fft_plan_text(context_.get(), id_, problem.c_str(), flags, &made));
    const Owned<clproof_fft_plan*> plan(made, clproof_fft_destroy);
    const auto input = upload<In>(values);
    const auto output = problem.ends_with("out_of_place") ? upload<Out>(Values(values.size())) : nullptr;
    const clproof_fft_buffers buffers{.size = sizeof buffers, .input = input.get(), .output = output.get()};
    check(clproof_fft_enqueue(plan.get(), queue_.get(), &buffers, 0, nullptr, nullptr));
    return download<Out>(output ? output : input, values.size());
  }

  // In place through the drop-in. With `factors`, a callback multiplies the result by them.
  void clfft(const std::vector<std::size_t>& lengths, clfftDirection direction, cl_mem data,
             cl_mem factors = nullptr) const {
    constexpr const char* kMultiply = R"(
      void multiply(global void* out, uint at, global void* factors, float2 v) {
        const float2 f = ((global float2*)factors)[at];
        ((global float2*)out)[at] = (float2)(v.x * f.x - v.y * f.y, v.x * f.y + v.y * f.x);
      })";
    clfftPlanHandle plan = 0;
    check(
        clfftCreateDefaultPlan(&plan, context_.get(), static_cast<clfftDim>(lengths.size()), lengths.data()));
    const Owned<clfftPlanHandle*> owner(&plan, clfftDestroyPlan);
    if (factors != nullptr)
      check(clfftSetPlanCallback(plan, "multiply", kMultiply, 0, POSTCALLBACK, &factors, 1));
    cl_command_queue queue = queue_.get();
    check(clfftEnqueueTransform(plan, direction, 1, &queue, 0, nullptr, nullptr, &data, nullptr, nullptr));
  }

 private:
  cl_device_id id_ = nullptr;
  Owned<cl_context> context_;
  Owned<cl_command_queue> queue_;
};

// Of `batch` arrays of `columns` by `rows`, where a line has one row.
template <class Element>
std::function<void(const Device&)> separable(const std::string& problem, Weight weight, std::size_t columns,
                                             std::size_t rows, std::size_t batch = 1, unsigned flags = 0) {
  return [=](const Device& device) {
    const Values input = noise<Element>(columns * rows * batch);
    const Values lines = along(input, columns, 1, weight);
    compare(device.transform<Element>(problem, input, flags),
            rows == 1 ? lines : along(lines, rows, columns, weight));
  };
}

std::function<void(const Device&)> transpose(const std::string& placement) {
  return [=](const Device& device) {
    const Values input = noise<float>(37 * 101);
    compare(device.transform<float>("transpose,f32,37x101," + placement, input), transposed(input, 101), 0);
  };
}

void real_fft(const Device& device) {
  const Values input = noise<float>(90);
  Values half = along(input, 90, 1, forward);
  half.resize(46);
  compare(device.transform<float, Complex32>("r2c,f32,90,out_of_place", input), half);
}

void clfft_plane(const Device& device) {
  const Values input = noise<Complex32>(16 * 15);
  const auto data = device.upload<Complex32>(input);
  device.clfft({16, 15}, CLFFT_FORWARD, data.get());
  compare(device.download<Complex32>(data, input.size()),
          along(along(input, 16, 1, forward), 15, 16, forward));
}

void convolution(const Device& device) {
  const Values signal = noise<Complex32>(120);
  Values filter = noise<Complex32>(9);
  filter.resize(signal.size());
  const auto data = device.upload<Complex32>(signal);
  const auto factors = device.upload<Complex32>(filter);
  device.clfft({signal.size()}, CLFFT_FORWARD, factors.get());
  device.clfft({signal.size()}, CLFFT_FORWARD, data.get(), factors.get());
  device.clfft({signal.size()}, CLFFT_BACKWARD, data.get());
  compare(device.download<Complex32>(data, signal.size()), convolved(signal, filter));
}

// A DLL's variables for each thread are made and freed in other ways than a program's.
void after_refusals_on_threads(const Device& device) {
  const auto refusal = [&] {
    try {
      device.transform<float>("8,nonsense", {});
    } catch (const std::runtime_error& error) {
      return std::string(error.what());
    }
    return std::string();
  };
  for (int round = 0; round < 100; ++round) {
    const std::string message = std::async(std::launch::async, refusal).get();
    require(message.find("nonsense") != std::string::npos, "the refusal was '" + message + "'");
  }
  real_fft(device);
}

}  // namespace

int main() try {
  const std::vector<std::pair<const char*, std::function<void(const Device&)>>> cases{
      {"FFTs in a batch", separable<Complex32>("f32,1000,batch=3", forward, 1000, 1, 3)},
      {"a backward FFT of prime length", separable<Complex64>("f64,127,backward,scale=1", backward, 127, 1)},
      {"a measured FFT", separable<Complex32>("f32,4", forward, 4, 1, 1, CLPROOF_FFT_MEASURE)},
      {"a real FFT", real_fft},
      {"a DCT-II of a plane", separable<double>("dct2,f64,12x7,out_of_place", dct2, 12, 7)},
      {"a DCT-IV", separable<float>("dct4,f32,30", dct4, 30, 1)},
      {"a DST-I", separable<double>("dst1,f64,15", dst1, 15, 1)},
      {"a transpose in place", transpose("in_place")},
      {"a transpose out of place", transpose("out_of_place")},
      {"an FFT of a plane by clFFT", clfft_plane},
      {"a convolution by clFFT", convolution},
      {"an FFT after refusals on threads that have ended", after_refusals_on_threads}};
  const Device device;
  check(clfftSetup(nullptr));
  std::size_t failed = 0;
  for (const auto& [name, run] : cases) {
    try {
      run(device);
      std::printf("Pass     %s\n", name);
    } catch (const std::runtime_error& error) {
      std::printf("Fail     %s: %s\n", name, error.what());
      ++failed;
    }
  }
  check(clfftTeardown());
  std::printf("%zu passed, %zu failed, 0 skipped\n", cases.size() - failed, failed);
  return failed == 0 ? 0 : 1;
} catch (const std::exception& error) {
  std::puts(error.what());
  return 2;
}
