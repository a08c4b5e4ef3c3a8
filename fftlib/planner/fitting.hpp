#pragma once

#include <functional>
#include <span>

#include "device/measured_figures.hpp"

namespace clproof::fft {

// One plan's time, as a cost.
struct Timing {
  std::function<double(const Target&)> modelled;
  double measured = 0;
};

// Changes the figures of that kind, so that the model gives about what was measured. A figure that the
// timings say little about stays near its value.
void fit_figures(Target& target, MeasuredFigure::Kind kind, std::span<const Timing> timings);

// The median share by which the model is off. There must be a timing.
double median_error(const Target& target, std::span<const Timing> timings);

}  // namespace clproof::fft
