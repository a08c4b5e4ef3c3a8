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

// Long enough for the wait at a sample's end not to count.
constexpr double kSampleSeconds = 0.01;
constexpr double kMostExecutionsInSample = 2000;

// The mask keeps the compiler from seeing that nothing changes.
constexpr const char* kCopySource = R"(
kernel void copy(global uint4* data, uint mask) {
  data[get_global_id(0)] ^= mask;
})";

double mean_of(const std::vector<double>& values) {
  return std::accumulate(values.begin(), values.end(), 0.0) / static_cast<double>(values.size());
}

// From the start of one finished command to the end of another.
double nanoseconds(const ocl::Event& first, const ocl::Event& last) {
  const auto read = [](const ocl::Event& event, cl_profiling_info name) {
    return ocl::query<cl_ulong>("clGetEventProfilingInfo", clGetEventProfilingInfo, event.get(), name);
  };
  return static_cast<double>(read(last, CL_PROFILING_COMMAND_END) - read(first, CL_PROFILING_COMMAND_START));
}

// The host's time for each execution of one burst.
template <class Enqueue, class Finish>
double seconds_each(std::size_t executions, const Enqueue& enqueue, const Finish& finish) {
  const double seconds = seconds_of([&] {
    for (std::size_t i = 0; i < executions; ++i) enqueue();
    finish();
  });
  return seconds / static_cast<double>(executions);
}

}  // namespace

double median_of(std::vector<double> values) {
  std::ranges::sort(values);
  return (values.at((values.size() - 1) / 2) + values.at(values.size() / 2)) / 2;
}

MedianTime time_on_host(const std::function<void()>& enqueue, const std::function<void()>& finish,
                        std::size_t samples) {
  finish();
  std::size_t burst = 1;
  for (int warm_up = 0; warm_up < 2; ++warm_up) {
    burst = static_cast<std::size_t>(
        std::min(std::ceil(kSampleSeconds / seconds_each(burst, enqueue, finish)), kMostExecutionsInSample));
  }
  std::vector<double> seconds(samples);
  for (double& sample : seconds) sample = seconds_each(burst, enqueue, finish);
  return {median_of(seconds), std::ranges::min(seconds), std::ranges::max(seconds)};
}

MeanTime mean_without_outliers(const std::vector<double>& samples_ns) {
  if (samples_ns.empty()) return {};
  const double mean = mean_of(samples_ns);
  std::vector<double> squares = samples_ns;
  for (double& sample : squares) sample = (sample - mean) * (sample - mean);
  const double deviation = std::sqrt(mean_of(squares));

  std::vector<double> kept = samples_ns;
  std::erase_if(kept, [&](double sample) { return std::abs(sample - mean) > 2 * deviation; });
  return {mean_of(kept), std::ranges::min(kept), std::ranges::max(kept), kept.size()};
}

DeviceTimes time_on_device(const ocl::OpenDevice& device, const Sampling& sampling,
                           const std::function<std::vector<ocl::Event>()>& enqueue) {
  for (std::size_t i = 0; i < sampling.warm_ups; ++i) enqueue();
  std::vector<double> overall;
  std::vector<double> on_host;
  std::vector<std::vector<double>> by_step;
  while (overall.size() < sampling.samples) {
    std::vector<std::vector<ocl::Event>> executions;
    const double seconds = seconds_each(
        std::min(sampling.burst, sampling.samples - overall.size()), [&] { executions.push_back(enqueue()); },
        [&] { ocl::finish(device.queue.get()); });
    on_host.push_back(1e9 * seconds);
    for (const auto& events : executions) {
      overall.push_back(nanoseconds(events.front(), events.back()));
      by_step.resize(events.size());
      for (std::size_t i = 0; i < events.size(); ++i) by_step[i].push_back(nanoseconds(events[i], events[i]));
    }
  }
  DeviceTimes times{.overall = mean_without_outliers(overall), .on_host = mean_without_outliers(on_host)};
  for (const auto& step : by_step) times.steps.push_back(mean_without_outliers(step));
  return times;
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

}  // namespace clproof
