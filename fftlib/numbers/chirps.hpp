#pragma once

#include <cstddef>
#include <span>

#include "numbers/roots.hpp"

// The tables of Bluestein's algorithm, a stretch at a time. Values have a few bits more than the precision.
namespace clproof::fft {

// The chirp exp(-pi i n^2 / length), for n from `first` on.
void fill_with_chirp(std::size_t length, Precision precision, std::size_t first,
                     std::span<HostComplex> values);

// A cyclic filter of `padded` taps, which is exp(+/- pi i n^2 / length) for -inputs < n < outputs. The
// convolution never uses the taps in the gap between those ends, so they may be anything.
struct ChirpFilter {
  std::size_t length;
  std::size_t inputs;
  std::size_t outputs;
  std::size_t padded;
  Direction direction;
  Precision precision;

  // Whether the gap is wide enough for fill_with_spectrum().
  bool has_formula() const;

  // The points first, first + step ... of its transform, divided by `padded`.
  void fill_with_spectrum(std::size_t first, std::size_t step, std::span<HostComplex> values) const;
};

}  // namespace clproof::fft
