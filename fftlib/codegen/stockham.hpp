#pragma once

#include <cstddef>
#include <vector>

#include "codegen/sweep.hpp"

namespace clproof::fft {

constexpr double kTwiddleCost = 5;  // instructions for a value

struct Factoring {
  std::vector<std::size_t> radices;

  // Multiply a few twiddles from the table to get the others, where loads are dearer than arithmetic.
  bool derives_twiddles = false;
};

// Stockham's self-sorting transform: a sweep for each radix.
std::vector<Sweep> stockham_sweeps(const Factoring& factoring, Direction direction);

// Changes the points `job.index + i * jobs` of a spectrum, and may append values for its own use.
using SpectrumMap = std::function<void(Kernel&, const Point& job, std::size_t jobs, const LineReader&,
                                       std::vector<Complex>&)>;

// A forward transform, `map` and an unscaled backward transform. The two transforms meet in one sweep, the
// middle one, whose values end with those that `map` appended.
std::vector<Sweep> convolution_sweeps(const Factoring& factoring, const SpectrumMap& map);

// Multiplies by a filter's spectrum.
SpectrumMap filtering(const Load& spectrum);

}  // namespace clproof::fft
