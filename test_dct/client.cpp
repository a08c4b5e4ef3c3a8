// dct_client: one block DCT of a random image, shown, verified or timed.

#include <fmt/format.h>

#include <algorithm>
#include <cmath>
#include <span>
#include <vector>

#include "cases/random.hpp"
#include "cli/device_arguments.hpp"
#include "clproof/ocl/buffer.hpp"
#include "clproof/ocl/checked.hpp"
#include "text/escape.hpp"
#include "text/table.hpp"
#include "text/units.hpp"
#include "transform_checks/kernel_choice.hpp"
#include "transform_checks/reference.hpp"
#include "transform_checks/timing.hpp"
#include "transform_checks/transform_rule.hpp"

namespace clproof::dct_checks {
namespace {

constexpr std::size_t kLongestSide = std::size_t{1} << 24;
constexpr std::size_t kMostPixels = std::size_t{1} << 30;  // the host keeps up to 16 bytes for each
constexpr std::size_t kMostIterations = 1'000'000;
constexpr std::uint64_t kSeed = 123;

struct Request {
  std::size_t width = 64;
  std::size_t height = 64;
  std::size_t iterations = 1;
  bool inverse = false;
  bool quiet = false;
  bool verify = false;
  bool timing = false;
  ocl::DeviceFilter filter;
  fft::Options options{.cache = nullptr};
};

bool parse(Request& request, int argc, const char* const* argv) {
  cli::CommandLine line("dct_client",
                        "Computes the 8x8 block DCT of an image of random pixels from 0 to 255.",
                        "Examples:\n  dct_client -e\n  dct_client -x 8192 -y 8192 -i 20 -q -t gpu");
  line.number("-x,--width", request.width, 1, kLongestSide, "Rounded up to a multiple of 8 (default: 64)");
  line.number("-y,--height", request.height, 1, kLongestSide, "Rounded up to a multiple of 8 (default: 64)");
  line.number("-i,--iterations", request.iterations, 1, kMostIterations,
              "Several follow two to warm up (default: 1)");
  line.flag_or_digit("-inv,--inverse", request.inverse, "Compute the inverse DCT");
  line.flag("-q,--quiet", request.quiet, "Do not print the first input and output rows");
  line.flag("-e,--verify", request.verify, "Compare with a reference in double precision");
  line.flag("-t,--timing", request.timing, "Print the kernel's time, without and with the transfers");
  cli::add_device_arguments(line, request.filter);
  add_kernel_arguments(line, request.options);
  if (!line.parse(argc, argv)) return false;
  request.filter.take_environment();
  request.width = round_up(request.width, 8);
  request.height = round_up(request.height, 8);
  if (request.width * request.height > kMostPixels) {
    throw cli::UsageError(
        fmt::format("{} x {} is too large: the limit is 2^30 pixels", request.width, request.height));
  }
  return true;
}

fft::Plan plan_for(const ocl::OpenDevice& device, const fft::BlockDctProblem& problem,
                   const fft::Options& options) {
  try {
    return fft::make_plan(device.context.get(), device.id, problem, options);
  } catch (const fft::Error& error) {
    throw cli::UsageError(
        fmt::format("{} x {} is too large: {}", problem.width, problem.height, error.what()));
  }
}

// Each iteration writes the image, transforms it and reads it back.
DeviceTimes execute(const ocl::OpenDevice& device, const fft::Plan& plan, std::size_t iterations,
                    const std::vector<float>& input, std::vector<float>& output) {
  cl_command_queue queue = device.queue.get();
  const ocl::Buffer image = ocl::create_buffer(device.context.get(), input.size() * sizeof(float));
  Sampling sampling{.samples = iterations, .burst = 1};
  if (iterations == 1) sampling.warm_ups = 0;
  return time_on_device(device, sampling, [&] {
    ocl::write_buffer(queue, image.get(), std::as_bytes(std::span(input)));
    const ocl::Event kernel = plan.enqueue(queue, {image.get()});
    ocl::read_buffer(queue, image.get(), std::as_writable_bytes(std::span(output)));
    return std::vector{kernel};
  });
}

void print_first_row(const char* title, const std::vector<float>& image, std::size_t width) {
  fmt::print("{}\n", title);
  for (std::size_t x = 0; x < width; ++x) fmt::print("{:.6g}{}", image[x], x + 1 < width ? ' ' : '\n');
}

void print_times(const fft::BlockDctProblem& problem, const DeviceTimes& times) {
  constexpr auto kRight = text::Table::Align::kRight;
  text::Table table({{"Width", kRight, 8},
                     {"Height", kRight, 8},
                     {"Kernel (ms)", kRight, 14},
                     {"Transfer + kernel (ms)", kRight, 26}},
                    1);
  table.add_row({std::to_string(problem.width), std::to_string(problem.height),
                 fmt::format("{:.4f}", times.overall.mean_ns / 1e6),
                 fmt::format("{:.4f}", times.on_host.mean_ns / 1e6)});
  fmt::print("{}", table.text());
}

bool verify(const ocl::OpenDevice& device, const fft::BlockDctProblem& problem,
            const std::vector<float>& input, const std::vector<float>& output) {
  const std::vector<double> reference = dct_reference<double>(problem, {input.begin(), input.end()});
  Findings findings;
  judge_transform<float, double>(findings, rule_for(problem, device.facts), output, reference,
                                 [](std::size_t) { return std::string(); });
  if (!findings.failed()) {
    fmt::print("Passed!\n");
    return true;
  }
  // The rule reports how far the largest error is beyond its limit, which tells what each pixel may have.
  const auto error_at = [&](std::size_t i) {
    return std::isfinite(output[i]) ? std::abs(output[i] - reference[i]) : kUnbounded;
  };
  double largest = 0;
  for (std::size_t i = 0; i < output.size(); ++i) largest = std::max(largest, error_at(i));
  const Measurement& broken = findings.mismatches.front().measurement;
  const double allowed = std::isfinite(largest) ? largest * broken.limit / broken.error : kUnbounded;
  std::size_t first = 0;
  while (error_at(first) < allowed) ++first;
  fmt::print("Failed: the first mismatch is at x = {}, y = {}: expected {}, got {}\n", first % problem.width,
             first / problem.width, text::format_value(reference[first]), text::format_value(output[first]));
  return false;
}

int run_client(int argc, const char* const* argv) {
  Request request;
  if (!parse(request, argc, argv)) return cli::kExitSuccess;
  const ocl::OpenDevice device(ocl::select_device(request.filter).id, CL_QUEUE_PROFILING_ENABLE);
  const fft::BlockDctProblem problem{
      .width = request.width,
      .height = request.height,
      .direction = request.inverse ? fft::Direction::kBackward : fft::Direction::kForward};
  const fft::Plan plan = plan_for(device, problem, request.options);
  Random random(kSeed, "dct_client");
  std::vector<float> input(problem.width * problem.height);
  std::ranges::generate(input, [&] { return static_cast<float>(random.below(256)); });
  std::vector<float> output(input.size());
  const DeviceTimes times = execute(device, plan, request.iterations, input, output);

  if (!request.quiet) {
    fmt::print("{} on {}\n", fft::describe(problem), text::printable(device.facts.name));
    print_first_row("Input", input, problem.width);
    print_first_row("Output", output, problem.width);
  }
  const bool passed = !request.verify || verify(device, problem, input, output);
  if (request.timing) print_times(problem, times);
  return passed ? cli::kExitSuccess : cli::kExitFailure;
}

}  // namespace
}  // namespace clproof::dct_checks

int main(int argc, char** argv) {
  return clproof::cli::run_program("dct_client", [&] { return clproof::dct_checks::run_client(argc, argv); });
}
