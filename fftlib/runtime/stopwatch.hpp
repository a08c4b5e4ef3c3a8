#pragma once

#include <array>
#include <cstddef>
#include <vector>

#include "clproof/fft/plan.hpp"
#include "problem/operation.hpp"

namespace clproof::fft {

// Executes plans for one operation, which has no callbacks, on a queue and buffers of its own.
class Stopwatch {
 public:
  Stopwatch(cl_context context, cl_device_id device, const Operation& operation);

  // Of one execution among many that follow each other.
  double seconds(const Plan& plan);

  // Whether the two give the same result for random data, as far as rounding lets them.
  bool agree(const Plan& plan, const Plan& other);

 private:
  template <class Real>
  std::vector<Real> result_of(const Plan& plan);

  template <class Real>
  bool agree_in(const Plan& plan, const Plan& other);

  Buffers buffers() const;

  const Operation& operation_;
  ocl::Queue queue_;
  std::array<ocl::Buffer, 5> data_;  // both parts of each side, and the spectrum; null where there is none
};

}  // namespace clproof::fft
