#pragma once

#include <cstddef>
#include <functional>
#include <vector>

#include "clproof/ocl/context.hpp"

// Timing on the device's own clock. The queue needs CL_QUEUE_PROFILING_ENABLE.
namespace clproof {

// From the start of one finished command to the end of another.
double nanoseconds(const ocl::Event& first, const ocl::Event& last);

// Of the samples within two standard deviations of the mean, in nanoseconds.
struct Timing {
  double mean_ns = 0;
  double least_ns = 0;
  double most_ns = 0;
  std::size_t kept = 0;
};

Timing summarize(const std::vector<double>& samples_ns);

struct RunTiming {
  Timing overall;  // from the start of the first event to the end of the last
  std::vector<Timing> steps;
};

// Calls `enqueue`, which returns the events of one run in their order, twice to warm up and then `samples`
// times.
RunTiming time_runs(const ocl::OpenDevice& device, std::size_t samples,
                    const std::function<std::vector<ocl::Event>()>& enqueue);

// The floor for any transform of `bytes`: a kernel that reads and writes each byte of one buffer once.
// Returns what enqueues it.
std::function<ocl::Event()> copy_kernel(const ocl::OpenDevice& device, std::size_t bytes);
Timing time_copy(const ocl::OpenDevice& device, std::size_t bytes, std::size_t samples);

}  // namespace clproof
