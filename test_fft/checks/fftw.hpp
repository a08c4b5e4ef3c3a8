#pragma once

#include <cstddef>
#include <functional>
#include <memory>

#include "checks/side.hpp"

namespace clproof::fft_checks {

// A batched transform in place on the host, unscaled. Rows of real data are padded to 2 (1 + X/2) values.
// Defined for float, double and long double. Only one thread at a time may make or destroy one.
template <class Real>
class FftwPlan {
 public:
  struct Request {
    Axes counts{};
    bool forward = true;
    bool real = false;
    std::size_t threads = 1;
    double measure_seconds = 0;  // above 0: try algorithms for about this long, which overwrites the data
  };

  FftwPlan(const Request& request, Real* data);

  void execute() const { execute_(); }

 private:
  std::function<void()> execute_;  // owns the plan
};

}  // namespace clproof::fft_checks
