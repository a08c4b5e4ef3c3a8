#include "runtime/stopwatch.hpp"

#include <algorithm>
#include <chrono>
#include <cmath>
#include <limits>
#include <random>

#include "clproof/ocl/buffer.hpp"
#include "clproof/ocl/context.hpp"

namespace clproof::fft {
namespace {

// Long enough for the wait at its end not to count.
constexpr double kSampleSeconds = 0.004;
constexpr double kMostExecutionsInSample = 1000;
constexpr int kSamples = 5;

// In epsilons of the results' root mean square. Two right plans differ by 10 at most, and a wrong one by a
// million.
constexpr double kLargestDifference = 256;

}  // namespace

Stopwatch::Stopwatch(cl_context context, cl_device_id device, const Operation& operation)
    : operation_(operation), queue_(ocl::create_queue(context, device)) {
  const auto allocate = [&](std::size_t first, const Tensor& tensor, std::size_t bytes) {
    for (std::size_t plane = 0; plane < (is_planar(tensor.format) ? 2U : 1U); ++plane)
      data_.at(first + plane) = ocl::create_buffer(context, bytes);
  };
  const std::size_t output_bytes = operation.output.end_byte();
  allocate(0, operation.input,
           std::max(operation.input.end_byte(), operation.is_in_place() ? output_bytes : 0));
  if (!operation.is_in_place()) allocate(2, operation.output, output_bytes);
  if (const auto* filtering = std::get_if<Filtering>(&operation.kind))
    allocate(4, filtering->spectrum, filtering->spectrum.end_byte());
}

Buffers Stopwatch::buffers() const {
  return {.input = data_[0].get(),
          .input_imag = data_[1].get(),
          .output = data_[2].get(),
          .output_imag = data_[3].get(),
          .spectrum = data_[4].get()};
}

double Stopwatch::seconds(const Plan& plan) {
  // Any other data would overflow, or decay into slow subnormals, when transformed again and again.
  for (const ocl::Buffer& buffer : data_) {
    if (!buffer) continue;
    constexpr cl_uint kZero = 0;
    ocl::check(clEnqueueFillBuffer(queue_.get(), buffer.get(), &kZero, sizeof kZero, 0,
                                   ocl::buffer_bytes(buffer.get()), 0, nullptr, nullptr),
               "clEnqueueFillBuffer");
  }
  const auto each_of = [&](std::size_t executions) {
    ocl::finish(queue_.get());
    const auto start = std::chrono::steady_clock::now();
    for (std::size_t i = 0; i < executions; ++i) plan.submit(queue_.get(), buffers());
    ocl::finish(queue_.get());
    return std::chrono::duration<double>(std::chrono::steady_clock::now() - start).count() /
           static_cast<double>(executions);
  };
  // Some drivers finish compiling at the first launch.
  each_of(1);
  double least = each_of(1);
  for (int sample = 0; sample < kSamples; ++sample) {
    const double executions = std::min(std::ceil(kSampleSeconds / least), kMostExecutionsInSample);
    least = std::min(least, each_of(static_cast<std::size_t>(executions)));
  }
  return least;
}

// All of the buffers, so that a stray write shows too.
template <class Real>
std::vector<Real> Stopwatch::result_of(const Plan& plan) {
  std::minstd_rand engine;  // NOLINT(cert-msc32-c,cert-msc51-cpp): every plan gets the same data
  std::vector<Real> values;
  for (const ocl::Buffer& buffer : data_) {
    if (!buffer) continue;
    values.resize(ocl::buffer_bytes(buffer.get()) / sizeof(Real));
    for (Real& value : values)
      value = static_cast<Real>(engine()) / static_cast<Real>(std::minstd_rand::max()) - Real(0.5);
    ocl::write_buffer(queue_.get(), buffer.get(), std::as_bytes(std::span(values)));
  }
  plan.submit(queue_.get(), buffers());
  values.clear();
  for (const ocl::Buffer& buffer : data_) {
    if (!buffer) continue;
    const std::size_t start = values.size();
    values.resize(start + ocl::buffer_bytes(buffer.get()) / sizeof(Real));
    ocl::read_buffer(queue_.get(), buffer.get(), std::as_writable_bytes(std::span(values).subspan(start)));
  }
  return values;
}

template <class Real>
bool Stopwatch::agree_in(const Plan& plan, const Plan& other) {
  const std::vector<Real> ours = result_of<Real>(plan);
  const std::vector<Real> theirs = result_of<Real>(other);
  if (operation_.only_moves()) return ours == theirs;
  double squares = 0;
  for (const double value : theirs) squares += value * value;
  const double limit = kLargestDifference * std::numeric_limits<Real>::epsilon() *
                       std::sqrt(squares / static_cast<double>(operation_.output.elements()));
  return std::ranges::equal(ours, theirs, [&](double a, double b) { return std::abs(a - b) <= limit; });
}

bool Stopwatch::agree(const Plan& plan, const Plan& other) {
  return operation_.precision() == Precision::kSingle ? agree_in<float>(plan, other)
                                                      : agree_in<double>(plan, other);
}

}  // namespace clproof::fft
