#pragma once

#include <functional>
#include <optional>
#include <span>
#include <string>
#include <string_view>
#include <vector>

#include "cases/findings.hpp"
#include "clproof/fft/array.hpp"
#include "transform_checks/peers/memory.hpp"

namespace clproof::bench {

// One library's turn at a workload. The memory is where that library keeps its data.
struct Turn {
  std::string_view library;  // one of kTimedLibraries
  const ocl::OpenDevice& device;
  fft::Options options;
  Memory& input;
  Memory& output;  // the input again, in place
};

// Input for a few batch items, which is repeated to fill the buffer, and the judge of their output. The first
// and the last whole block of the output are judged.
struct Sample {
  std::vector<std::byte> input;
  std::size_t output_bytes = 0;
  std::function<void(std::span<const std::byte>, Findings&)> judge;

  // A peer's result is timed up to so many times the limit. Inaccurate twiddle factors give errors far below
  // it, and a wrong transform gives errors far above it.
  double peers_inexact_share = 100;
};

// Something to time: an FFT, a transpose or a DCT.
struct Workload {
  std::string name;  // the text that it is made from
  std::size_t input_bytes = 0;
  std::size_t output_bytes = 0;  // 0: in place
  std::function<Sample(const ocl::DeviceFacts&)> make_sample;

  // Plans, and returns what enqueues one execution. Throws SkipCase, or an fft::Error, if the library cannot
  // do it.
  std::function<std::function<void()>(const Turn&)> plan;
};

// From a problem's text. Unless that has a batch, the batch is what fits `fill_bytes`. Throws a
// cli::UsageError.
Workload make_workload(const std::string& text, std::size_t fill_bytes);

// For make_workload(): for a Fourier transform, an array and the other kinds. Without `fill_bytes`,
// the problem keeps its batch.
Workload workload_of(fft::Problem problem, std::optional<std::size_t> fill_bytes);
Workload workload_of(fft::ArrayProblem problem, std::optional<std::size_t> fill_bytes);
template <class Problem>
Workload workload_of(Problem problem, std::optional<std::size_t> fill_bytes);

// How many batch items a Sample has.
std::size_t sample_batch(std::size_t batch, std::size_t item_points);

// The texts of a named set of problems.
std::vector<std::string> set_names();
std::vector<std::string> problem_set(const std::string& name);

// Any lengths, 1D to 3D, real and complex, in both precisions. Unless `most_bytes` is 0, they also have a
// placement and a batch, from one transform up to that much data. The lengths are the same either way.
std::vector<std::string> random_problems(std::size_t count, std::uint64_t seed, std::size_t most_bytes);

}  // namespace clproof::bench
