#include "vkfft_application.hpp"

#define VKFFT_BACKEND 3  // OpenCL
#include <vkFFT.h>

#include <algorithm>
#include <cstdint>
#include <memory>
#include <numeric>
#include <span>
#include <string>

#include "cases/case_context.hpp"
#include "clproof/ocl/buffer.hpp"

namespace clproof {
namespace {

void check(VkFFTResult result, const std::string& call) {
  if (result == VKFFT_SUCCESS) return;
  const std::string outcome = call + " returns " + std::to_string(result);
  constexpr int kUnsupportedThousand = VKFFT_ERROR_UNSUPPORTED_RADIX / 1000;
  if (result / 1000 == kUnsupportedThousand) throw SkipCase("VkFFT refuses it: " + outcome);
  throw std::runtime_error(outcome);
}

// VkFFT 1.2 always takes the batch's stride from the last place.
void set_strides(std::span<std::uint64_t> places, const std::vector<std::size_t>& strides) {
  if (!strides.empty())
    std::fill(std::ranges::copy(strides, places.begin()).out, places.end(), strides.back());
}

// VkFFT keeps pointers to all of these.
class Application {
 public:
  Application(const ocl::OpenDevice& device, const VkfftRequest& request, const fft::Buffers& buffers)
      : device_(device.id),
        context_(device.context.get()),
        inverse_(request.inverse),
        to_real_(request.real && request.inverse) {
    take(buffers);
    bytes_ = ocl::buffer_bytes(buffer_);
    VkFFTConfiguration configuration{};
    if (request.lengths.size() > std::size(configuration.size)) throw SkipCase("VkFFT has too few axes");
    if (request.skips_first_axis && VkFFTGetVersion() < 10300)
      throw SkipCase("the adapter needs VkFFT 1.3 for this");
    if (other_ != nullptr) {
      other_bytes_ = ocl::buffer_bytes(other_);
      configuration.isInputFormatted = 1;
      configuration.inverseReturnToInputBuffer = to_real_ ? 1 : 0;
      configuration.inputBuffer = &other_;
      configuration.inputBufferSize = &other_bytes_;
      std::partial_sum(request.lengths.begin(), request.lengths.end(),
                       std::begin(configuration.inputBufferStride), std::multiplies());
      set_strides(configuration.inputBufferStride, to_real_ ? request.output_strides : request.input_strides);
    }
    set_strides(configuration.bufferStride, to_real_ ? request.input_strides : request.output_strides);
    configuration.omitDimension[0] = request.skips_first_axis ? 1 : 0;
    if (request.convolution == VkfftRequest::kConvolves) {
      spectrum_ = buffers.spectrum;
      spectrum_bytes_ = ocl::buffer_bytes(spectrum_);
      configuration.performConvolution = 1;
      configuration.kernel = &spectrum_;
      configuration.kernelSize = &spectrum_bytes_;
    } else {
      configuration.kernelConvolution = request.convolution == VkfftRequest::kMakesSpectrum ? 1 : 0;
      (request.inverse ? configuration.makeInversePlanOnly : configuration.makeForwardPlanOnly) = 1;
    }
    configuration.FFTdim = request.lengths.size();
    std::ranges::copy(request.lengths, std::begin(configuration.size));
    (request.convolution == VkfftRequest::kNone ? configuration.numberBatches
                                                : configuration.coordinateFeatures) = request.batch;
    configuration.doublePrecision = request.is_double ? 1 : 0;
    configuration.performR2C = request.real ? 1 : 0;
    configuration.performDCT = request.dct_type;
    configuration.normalize = request.normalize ? 1 : 0;
    configuration.halfPrecision = request.is_half ? 1 : 0;
    configuration.device = &device_;
    configuration.context = &context_;
    configuration.buffer = &buffer_;
    configuration.bufferSize = &bytes_;
    check(initializeVkFFT(&application_, configuration), "initializeVkFFT");
  }
  ~Application() { deleteVkFFT(&application_); }
  Application(const Application&) = delete;
  Application& operator=(const Application&) = delete;

  void append(cl_command_queue queue, const fft::Buffers& buffers) {
    queue_ = queue;
    take(buffers);
    VkFFTLaunchParams launch{};
    launch.commandQueue = &queue_;
    launch.buffer = &buffer_;
    if (other_ != nullptr) launch.inputBuffer = &other_;
    check(VkFFTAppend(&application_, inverse_ ? 1 : -1, &launch), "VkFFTAppend");
  }

 private:
  // VkFFT works in one buffer. Out of place, the other is the input, or the real side of a real transform.
  void take(const fft::Buffers& buffers) {
    buffer_ = buffers.input;
    other_ = buffers.output;
    if (other_ != nullptr && !to_real_) std::swap(buffer_, other_);
  }

  cl_device_id device_;
  cl_context context_;
  cl_command_queue queue_ = nullptr;
  bool inverse_;
  bool to_real_;
  cl_mem buffer_ = nullptr;
  cl_mem other_ = nullptr;
  cl_mem spectrum_ = nullptr;
  std::uint64_t bytes_ = 0;
  std::uint64_t spectrum_bytes_ = 0;
  std::uint64_t other_bytes_ = 0;
  VkFFTApplication application_{};
};

}  // namespace

std::function<void(cl_command_queue, const fft::Buffers&)> plan_vkfft_application(
    const ocl::OpenDevice& device, const VkfftRequest& request, const fft::Buffers& buffers) {
  if (request.is_double && !device.facts.has_double()) throw SkipCase("the device has no double precision");
  return std::bind_front(&Application::append, std::make_shared<Application>(device, request, buffers));
}

}  // namespace clproof
