#pragma once

#include <cstddef>
#include <functional>

#include "clproof/fft/dct.hpp"
#include "clproof/fft/problem.hpp"

namespace clproof {

// A problem's lengths, batch and kind, planned by FFTW for packed data in place on the host. Layouts, scales
// and callbacks play no part. Defined for float, double and long double. Only one thread at a time may make
// or destroy one.
template <class Real>
class FftwPlan {
 public:
  // Rows of real data are padded to 2 (1 + X/2) values. With `measure_seconds`, FFTW tries algorithms for
  // about that long, which overwrites the data.
  FftwPlan(const fft::Problem& problem, Real* data, std::size_t threads, double measure_seconds = 0);

  // Unnormalised, on one thread.
  FftwPlan(const fft::DctProblem& problem, Real* data);

  void execute() const { execute_(); }

 private:
  std::function<void()> execute_;  // owns the plan
};

fft::DctKind kind_along(const fft::DctProblem& problem, std::size_t axis);

}  // namespace clproof
