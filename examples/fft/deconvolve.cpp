// Richardson-Lucy deconvolution of a 3D image. An iteration is two executions: callbacks do the division and
// the multiplication as the results are stored.

#include <algorithm>
#include <cmath>
#include <iostream>

#include "clproof/fft/convolution.hpp"
#include "clproof/ocl/buffer.hpp"
#include "clproof/ocl/context.hpp"
#include "clproof/ocl/selection.hpp"

constexpr const char* kCallbacks = R"(
#define VOXEL ((global const float*)image)[(z * 32 + y) * 32 + x]
float divide(float value, uint z, uint y, uint x, global void* image) { return VOXEL / value; }
float multiply(float value, uint z, uint y, uint x, global void* image) { return VOXEL * value; })";

int main() try {
  using namespace clproof;
  const ocl::OpenDevice device(ocl::select_device({}).id);
  cl_command_queue queue = device.queue.get();
  std::vector<float> image(std::size_t{16} * 32 * 32);
  const auto upload = [&] {
    ocl::Buffer buffer = ocl::create_buffer(device.context.get(), image.size() * sizeof(float));
    ocl::write_buffer(queue, buffer.get(), std::as_bytes(std::span(image)));
    return buffer;
  };
  const auto brightest = [&](const ocl::Buffer& buffer) {
    ocl::read_buffer(queue, buffer.get(), std::as_writable_bytes(std::span(image)));
    return std::lround(std::ranges::max(image));
  };

  auto [kernel, blur] = fft::problems_of({{16, 32, 32}, {}, {7, 7, 7}, fft::Boundary::kCircular});
  kernel.input.shifted = true;  // its centre is the origin
  for (int i = 0; i < 7 * 7 * 7; ++i) {
    const auto bell = [](int at) { return std::exp(static_cast<float>((at - 3) * (3 - at)) / 3) / 3.06F; };
    image[i] = bell(i / 49) * bell(i / 7 % 7) * bell(i % 7);
  }
  const ocl::Buffer spectrum = ocl::create_buffer(device.context.get(), fft::spectrum_bytes(blur));
  fft::make_plan(device.context.get(), device.id, kernel)
      .submit(queue, {.input = upload().get(), .output = spectrum.get()});

  const auto step = [&](fft::ArrayProblem problem, fft::Product product,
                        const fft::ArrayCallbacks& callbacks) {
    problem.product = product;
    problem.callbacks = callbacks;
    return [&, plan = fft::make_plan(device.context.get(), device.id, problem)](
               const ocl::Buffer& from, const ocl::Buffer& to, const ocl::Buffer& other) {
      plan.submit(
          queue,
          {.input = from.get(), .output = to.get(), .post_data = other.get(), .spectrum = spectrum.get()});
    };
  };
  const auto compare = step(blur, fft::Product::kConvolution, {.source = kCallbacks, .post = "divide"});
  const auto correct = step(blur, fft::Product::kCorrelation, {.source = kCallbacks, .post = "multiply"});

  std::ranges::fill(image, 1);
  ocl::Buffer estimate = upload();
  image[(4 * 32 + 8) * 32 + 20] = 10000;
  ocl::Buffer next = upload();
  const ocl::Buffer seen = upload();
  const ocl::Buffer ratio = upload();
  step(blur, fft::Product::kConvolution, {})(next, seen, {});
  for (int i = 0; i < 100; ++i) {
    compare(estimate, ratio, seen);
    correct(ratio, next, estimate);
    std::swap(estimate, next);
  }
  std::cout << "the brightest voxel rose from " << brightest(seen) << " to " << brightest(estimate) << '\n';
} catch (const std::exception& error) {
  std::cerr << error.what() << '\n';
  return 1;
}
