// Finds the frequency of a tone. The library takes plain OpenCL handles; clproof::ocl only shortens the
// set-up.

#include <algorithm>
#include <complex>
#include <iostream>
#include <numbers>

#include "clproof/fft/problem.hpp"
#include "clproof/ocl/buffer.hpp"
#include "clproof/ocl/context.hpp"
#include "clproof/ocl/selection.hpp"

int main() try {
  using namespace clproof;
  std::vector<std::complex<float>> data(1000);
  for (int n = 0; n < 1000; ++n) data[n] = std::polar(1.0, 2 * std::numbers::pi * 42 * n / 1000);

  const ocl::OpenDevice device(ocl::select_device({}).id);
  const ocl::Buffer buffer = ocl::create_buffer(device.context.get(), data.size() * sizeof data[0]);
  ocl::write_buffer(device.queue.get(), buffer.get(), std::as_bytes(std::span(data)));

  const fft::Plan plan = fft::make_plan(device.context.get(), device.id, fft::Problem{.lengths = {1000}});
  plan.enqueue(device.queue.get(), {.input = buffer.get()});

  ocl::read_buffer(device.queue.get(), buffer.get(), std::as_writable_bytes(std::span(data)));
  const auto peak = std::ranges::max_element(data, {}, [](auto value) { return std::abs(value); });
  std::cout << "the peak is in bin " << peak - data.begin() << '\n';
} catch (const std::exception& error) {
  std::cerr << error.what() << '\n';
  return 1;
}
