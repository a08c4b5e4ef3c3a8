#pragma once

#include <cstddef>
#include <functional>

#include "codegen/stages.hpp"

// The two ends of a transform. Most take or give one point at a time. Those that combine or reorder points,
// such as real packing, are cut into jobs, which see the whole line in the kernel's own memory or in scratch.
// A job's Point holds the line and the job's number.
namespace clproof::fft {

// Either `load`, or `jobs` calls of `fill` for each line, which between them put every point exactly once.
struct Input {
  Load load;
  std::size_t jobs = 0;
  std::function<void(Kernel&, const Point& job, const Store& put)> fill;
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
