#include "transform_checks/timing.hpp"

#include <algorithm>
#include <cmath>
#include <numeric>

#include "clproof/ocl/buffer.hpp"
#include "clproof/ocl/checked.hpp"
#include "clproof/ocl/program.hpp"
#include "clproof/ocl/query.hpp"

namespace clproof {
namespace {

constexpr std::size_t kWarmUpRuns = 2;
constexpr std::size_t kRunsInFlight = 64;

// The mask keeps the compiler from seeing that nothing changes.
constexpr const char* kCopySource = R"(
kernel void copy(global uint4* data, uint mask) {
  data[get_global_id(0)] ^= mask;
})";

double mean_of(const std::vector<double>& values) {
  return std::accumulate(values.begin(), values.end(), 0.0) / static_cast<double>(values.size());
}

}  // namespace

double nanoseconds(const ocl::Event& first, const ocl::Event& last) {
  const auto read = [](const ocl::Event& event, cl_profiling_info name) {
    return ocl::query<cl_ulong>("clGetEventProfilingInfo", clGetEventProfilingInfo, event.get(), name);
  };
  return static_cast<double>(read(last, CL_PROFILING_COMMAND_END) - read(first, CL_PROFILING_COMMAND_START));
}

Timing summarize(const std::vector<double>& samples_ns) {
  if (samples_ns.empty()) return {};
  const double mean = mean_of(samples_ns);
  std::vector<double> squares = samples_ns;
  for (double& sample : squares) sample = (sample - mean) * (sample - mean);
  const double deviation = std::sqrt(mean_of(squares));

  std::vector<double> kept = samples_ns;
  std::erase_if(kept, [&](double sample) { return std::abs(sample - mean) > 2 * deviation; });
  return {mean_of(kept), std::ranges::min(kept), std::ranges::max(kept), kept.size()};
}

RunTiming time_runs(const ocl::OpenDevice& device, std::size_t samples,
                    const std::function<std::vector<ocl::Event>()>& enqueue) {
  for (std::size_t run = 0; run < kWarmUpRuns; ++run) enqueue();
  std::vector<double> overall;
  std::vector<std::vector<double>> by_step;
  while (overall.size() < samples) {
    // Back to back, so that the device does not idle between samples.
    std::vector<std::vector<ocl::Event>> runs(std::min(kRunsInFlight, samples - overall.size()));
    for (auto& events : runs) events = enqueue();
    ocl::finish(device.queue.get());
    for (const auto& events : runs) {
      overall.push_back(nanoseconds(events.front(), events.back()));
      by_step.resize(events.size());
      for (std::size_t i = 0; i < events.size(); ++i) by_step[i].push_back(nanoseconds(events[i], events[i]));
    }
  }
  RunTiming timing{summarize(overall)};
  for (const auto& step : by_step) timing.steps.push_back(summarize(step));
  return timing;
}

std::function<ocl::Event()> copy_kernel(const ocl::OpenDevice& device, std::size_t bytes) {
  const ocl::Kernel kernel =
      ocl::create_kernel(ocl::build_program(device.context.get(), device.id, kCopySource), "copy");
  const std::size_t group = std::min<std::size_t>(256, ocl::kernel_work_group_limit(kernel, device.id));
  const std::size_t items = round_up(ceil_div(bytes, sizeof(cl_uint4)), group);
  const ocl::Buffer data = ocl::create_buffer(device.context.get(), checked_mul(items, sizeof(cl_uint4)));
  ocl::set_arguments(kernel, data.get(), cl_uint{0x5A5A5A5A});
  return [queue = device.queue, kernel, data, items, group] {
    return ocl::launch(queue.get(), kernel, {{items}, {group}});
  };
}

Timing time_copy(const ocl::OpenDevice& device, std::size_t bytes, std::size_t samples) {
  const auto copy = copy_kernel(device, bytes);
  return time_runs(device, samples, [&] { return std::vector{copy()}; }).overall;
}

}  // namespace clproof
