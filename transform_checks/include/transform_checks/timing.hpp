#pragma once

#include <chrono>
#include <cstddef>
#include <functional>
#include <vector>

#include "clproof/ocl/context.hpp"

// All timing. A sample comes from a burst: executions that are enqueued back to back, so that the device does
// not idle between them, and then awaited together.
namespace clproof {

// On the host's clock.
template <class Work>
double seconds_of(Work work) {
  const auto start = std::chrono::steady_clock::now();
  work();
  return std::chrono::duration<double>(std::chrono::steady_clock::now() - start).count();
}

double median_of(std::vector<double> values);

// Of one execution, in seconds.
struct MedianTime {
  double median = 0;
  double least = 0;
  double most = 0;

  double spread() const { return (most - least) / median; }
};

// The benchmark's method, on the host's clock, which is the only one that all libraries share. Two warm-up
// bursts find the number of executions that takes about 10 ms, and each sample is one such burst.
MedianTime time_on_host(const std::function<void()>& enqueue, const std::function<void()>& finish,
                        std::size_t samples);

// Of the samples within two standard deviations of their mean, in nanoseconds.
struct MeanTime {
  double mean_ns = 0;
  double least_ns = 0;
  double most_ns = 0;
  std::size_t kept = 0;
};

MeanTime mean_without_outliers(const std::vector<double>& samples_ns);

struct Sampling {
  std::size_t samples = 1;
  std::size_t warm_ups = 2;
  std::size_t burst = 64;
};

struct DeviceTimes {
  MeanTime overall;  // from the start of an execution's first event to the end of its last
  std::vector<MeanTime> steps;
  MeanTime on_host;  // a burst's time over its number of executions
};

// The clients' method, on the device's clock: each execution is a sample. `enqueue` returns the events of one
// execution in their order. The queue needs CL_QUEUE_PROFILING_ENABLE.
DeviceTimes time_on_device(const ocl::OpenDevice& device, const Sampling& sampling,
                           const std::function<std::vector<ocl::Event>()>& enqueue);

// Returns what enqueues a kernel that reads and writes each byte of one buffer once. No transform of `bytes`
// can be faster.
std::function<ocl::Event()> copy_kernel(const ocl::OpenDevice& device, std::size_t bytes);

}  // namespace clproof
