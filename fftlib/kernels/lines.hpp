#pragma once

#include <compare>
#include <cstddef>

#include "clproof/fft/types.hpp"
#include "clproof/ocl/checked.hpp"

namespace clproof::fft {

// `count` transforms of one length.
struct Lines {
  std::size_t length = 1;
  std::size_t count = 1;
  Precision precision = Precision::kSingle;
  Direction direction = Direction::kForward;

  // For speed alone: how many consecutive lines are interleaved in memory. That is 1 for the rows of a
  // matrix, and its width for its columns. It divides `count`.
  std::size_t input_interleave = 1;
  std::size_t output_interleave = 1;

  // For speed alone. Of an odd real transform: the load gives zeros beyond the first 1 + length/2 points
  // (backward), or the store drops them (forward).
  bool has_half_spectrum = false;

  // For speed alone: the two parts of a point lie apart in memory, as in two rows of real columns.
  bool has_parted_input = false;
  bool has_parted_output = false;

  // What lies in one place, of each of the interleaved lines.
  std::size_t input_piece() const { return complex_bytes(precision) / (has_parted_input ? 2 : 1); }
  std::size_t output_piece() const { return complex_bytes(precision) / (has_parted_output ? 2 : 1); }

  std::size_t inputs() const { return points_used(Direction::kBackward); }
  std::size_t outputs() const { return points_used(Direction::kForward); }

  // As complex values.
  std::size_t bytes() const { return checked_mul(checked_mul(length, count), complex_bytes(precision)); }

  auto operator<=>(const Lines&) const = default;  // NOLINT(modernize-use-nullptr)

 private:
  std::size_t points_used(Direction halved) const {
    return has_half_spectrum && direction == halved ? 1 + length / 2 : length;
  }
};

}  // namespace clproof::fft
