#include <algorithm>

#include "clproof/ocl/buffer.hpp"
#include "clproof/ocl/checked.hpp"
#include "clproof/ocl/program.hpp"
#include "transform_checks/fft_traits.hpp"
#include "transform_checks/peers/library.hpp"
#include "vkfft_application.hpp"

namespace clproof {
namespace {

constexpr const char* kProduct = R"(
kernel void product(global float2* data, global const float2* spectrum) {
  global float2* const at = data + get_global_id(1) * get_global_size(0) + get_global_id(0);
  const float2 a = *at, b = spectrum[get_global_id(0)];
  *at = (float2)(a.x * b.x - a.y * b.y, a.x * b.y + a.y * b.x);
})";

std::function<void()> plan(const ocl::OpenDevice& device, const VkfftRequest& request,
                           const fft::Buffers& buffers) {
  return [append = plan_vkfft_application(device, request, buffers), queue = device.queue, buffers] {
    append(queue.get(), buffers);
  };
}

// VkFFT wants a spectrum for each batch item, in an order of its own. So it gets the taps, and transforms
// them.
ocl::Buffer spectra_for(const ocl::OpenDevice& device, VkfftRequest request, cl_mem spectrum) {
  cl_command_queue queue = device.queue.get();
  const std::size_t bytes = ocl::buffer_bytes(spectrum);
  ocl::Buffer spectra = ocl::create_buffer(device.context.get(), checked_mul(bytes, request.batch));
  const auto copy = [&](cl_mem from, std::size_t items, std::size_t first) {
    ocl::check(
        clEnqueueCopyBuffer(queue, from, spectra.get(), 0, first * bytes, items * bytes, 0, nullptr, nullptr),
        "clEnqueueCopyBuffer");
  };
  const auto transform = [&] {
    const auto enqueue = plan(device, request, {.input = spectra.get()});
    enqueue();
    ocl::finish(queue);
  };
  copy(spectrum, 1, 0);
  for (std::size_t done = 1; done < request.batch; done *= 2)
    copy(spectra.get(), std::min(done, request.batch - done), done);
  request.inverse = request.normalize = true;
  transform();
  request.inverse = request.normalize = false;
  request.convolution = VkfftRequest::kMakesSpectrum;
  transform();
  return spectra;
}

std::function<void()> own_convolution(const ocl::OpenDevice& device, VkfftRequest request,
                                      fft::Buffers buffers) {
  const ocl::Buffer spectra = spectra_for(device, request, buffers.spectrum);
  buffers.spectrum = spectra.get();
  request.convolution = VkfftRequest::kConvolves;
  request.normalize = true;
  return [enqueue = plan(device, request, buffers), spectra] { enqueue(); };
}

std::function<void()> in_three_steps(const ocl::OpenDevice& device, VkfftRequest request,
                                     const fft::Buffers& buffers) {
  cl_mem result = buffers.output != nullptr ? buffers.output : buffers.input;
  const ocl::Kernel product =
      ocl::create_kernel(ocl::build_program(device.context.get(), device.id, kProduct), "product");
  ocl::set_arguments(product, result, buffers.spectrum);
  const ocl::LaunchSize size{{ocl::buffer_bytes(buffers.spectrum) / sizeof(cl_float2), request.batch}};
  const auto forward = plan(device, request, buffers);
  request.inverse = request.normalize = true;
  return [=, backward = plan(device, request, {.input = result}), queue = device.queue,
          spectrum = ocl::Buffer::retain(buffers.spectrum)] {
    forward();
    ocl::launch(queue.get(), product, size);
    backward();
  };
}

}  // namespace

std::function<void()> plan_array_with_vkfft(const ocl::OpenDevice& device, const fft::ArrayProblem& problem,
                                            const fft::Buffers& buffers) {
  if (!is_plain_batch(problem)) return nullptr;
  const VkfftRequest request{.lengths = {problem.shape.rbegin(), problem.shape.rend() - 1},
                             .batch = problem.shape[0],
                             .is_half = problem.input.encoding == fft::Encoding::kHalf};
  if (problem.product == fft::Product::kNone) return plan(device, request, buffers);
  // The convolution of VkFFT 1.3.4 does not compile for one axis, and writes beyond the buffer for three.
  if (request.lengths.size() == 2) return own_convolution(device, request, buffers);
  return in_three_steps(device, request, buffers);
}

}  // namespace clproof
