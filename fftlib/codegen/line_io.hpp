#pragma once

#include <cstddef>
#include <functional>
#include <vector>

#include "codegen/stages.hpp"

// The two ends of a transform. Most take or give one point at a time. Those that combine or reorder points,
// such as real packing, are cut into jobs, which see the whole line in the kernel's own memory or in scratch.
// A job's Point holds the line and the job's number.
namespace clproof::fft {

// Either `load`, or `jobs` for each line, which between them put every point exactly once. A job's loads are
// apart from the rest of it, so that a GPU can start those of all its jobs before it waits for any.
struct Input {
  Load load;
  std::size_t jobs = 0;
  std::function<std::vector<Complex>(Kernel&, const Point& job)> gather;
  std::function<void(Kernel&, const Point& job, const std::vector<Complex>& gathered, const Store& put)> fill;

  void do_job(Kernel& kernel, const Point& job, const Store& put) const {
    fill(kernel, job, gather(kernel, job), put);
  }
};

// Either `store`, or `jobs` calls of `drain` for each line, which may get any of its results.
struct Output {
  Store store;
  std::size_t jobs = 0;
  std::function<void(Kernel&, const Point& job, const Load& get)> drain;
};

// A job for each of `length` points, unless it has jobs already.
Input as_jobs(const Input& input, std::size_t length);
Output as_jobs(const Output& output, std::size_t length);

Input then(const Input& input, const ValueMap& map);
Output before(const ValueMap& map, const Output& output);

}  // namespace clproof::fft
