#pragma once

#include <cstddef>
#include <string>

#include "clproof/fft/plan.hpp"

namespace clproof::fft {

struct Calibration {
  std::string profile;      // for Options::profile
  std::size_t kernels = 0;  // that were timed

  // The median share by which the cost model misses their times.
  double error_before = 0;
  double error_after = 0;

  // Of drawn problems that the profile plans in another way: their time over that with the profile it started
  // from, as a geometric mean. A model may fit the kernels better, and still choose worse plans.
  double time_share = 1;

  bool is_better() const { return time_share < 1; }
};

// Times kernels for about `seconds`, and fits the cost model's figures to them. The options say which kind of
// kernels, and the profile to start from. If it is better and they have a cache, its wisdom keeps the
// profile, and later plans for that device, driver and kind use it. Throws an ocl::Error for a failed call.
Calibration calibrate(cl_context context, cl_device_id device, const Options& options = {},
                      double seconds = 55);

}  // namespace clproof::fft
