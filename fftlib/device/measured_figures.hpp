#pragma once

#include <string>
#include <string_view>
#include <vector>

#include "device/target.hpp"

// The figures of a Profile that calibration measures, and their text:
// "launch_bytes=4.1e+06,exchange_time=0.09".
namespace clproof::fft {

struct MeasuredFigure {
  enum Kind { kLaunch, kOfKernels, kOfFusion };

  std::string_view name;
  double* value;
  Kind kind = kOfKernels;
};

// Those that the target's plans depend on.
std::vector<MeasuredFigure> measured_figures(Target& target);

std::string figures_text(Target target);

// Figures that the text leaves out stay. Throws an Error for a name that the target has no use for, a value
// that is not between 1e-9 and 1e12, and beyond 4 KiB.
Target with_figures(Target target, std::string_view text);

}  // namespace clproof::fft
