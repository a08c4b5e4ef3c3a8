#include "vkfft_application.hpp"

#define VKFFT_BACKEND 3  // OpenCL
#include <vkFFT.h>

#include <algorithm>
#include <cstdint>
#include <memory>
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

// VkFFT keeps pointers to all of these.
class Application {
 public:
  Application(const ocl::OpenDevice& device, const VkfftRequest& request, cl_mem buffer)
      : device_(device.id),
        context_(device.context.get()),
        buffer_(buffer),
        bytes_(ocl::buffer_bytes(buffer)) {
    VkFFTConfiguration configuration{};
    configuration.FFTdim = request.lengths.size();
    std::ranges::copy(request.lengths, std::begin(configuration.size));
    configuration.numberBatches = request.batch;
    configuration.doublePrecision = request.is_double ? 1 : 0;
    configuration.performR2C = request.real ? 1 : 0;
    configuration.performDCT = request.dct_type;
    configuration.normalize = request.normalize ? 1 : 0;
    (request.inverse ? configuration.makeInversePlanOnly : configuration.makeForwardPlanOnly) = 1;
    configuration.device = &device_;
    configuration.context = &context_;
    configuration.buffer = &buffer_;
    configuration.bufferSize = &bytes_;
    check(initializeVkFFT(&application_, configuration), "initializeVkFFT");
  }
  ~Application() { deleteVkFFT(&application_); }
  Application(const Application&) = delete;
  Application& operator=(const Application&) = delete;

  void append(cl_command_queue queue, cl_mem buffer, bool inverse) {
    queue_ = queue;
    buffer_ = buffer;
    VkFFTLaunchParams launch{};
    launch.commandQueue = &queue_;
    launch.buffer = &buffer_;
    check(VkFFTAppend(&application_, inverse ? 1 : -1, &launch), "VkFFTAppend");
  }

 private:
  cl_device_id device_;
  cl_context context_;
  cl_command_queue queue_ = nullptr;
  cl_mem buffer_;
  std::uint64_t bytes_;
  VkFFTApplication application_{};
};

}  // namespace

std::function<void(cl_command_queue, cl_mem)> plan_vkfft_application(const ocl::OpenDevice& device,
                                                                     const VkfftRequest& request,
                                                                     cl_mem buffer) {
  if (request.is_double && !device.facts.has_double()) throw SkipCase("the device has no double precision");
  return [application = std::make_shared<Application>(device, request, buffer), inverse = request.inverse](
             cl_command_queue queue, cl_mem data) { application->append(queue, data, inverse); };
}

}  // namespace clproof
