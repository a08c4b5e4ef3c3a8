#pragma once

#include <cstddef>
#include <functional>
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

  // Whether it is short enough for spectrum_in_rows().
  bool has_formula() const;

  // Whether the formula needs no patch, which takes longer than the formula itself.
  bool has_wide_gap() const;

  // Its transform divided by `padded`, as a matrix. Row r has the points r, r + rows, r + 2 rows and so on.
  using RowFill = std::function<void(std::size_t row, std::span<HostComplex> values)>;
  RowFill spectrum_in_rows(std::size_t rows) const;
};

}  // namespace clproof::fft
