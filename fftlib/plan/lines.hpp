#pragma once

#include <cstddef>
#include <optional>

#include "codegen/line_io.hpp"

namespace clproof::fft {

// `count` transforms of one length.
struct Lines {
  std::size_t length = 1;
  std::size_t count = 1;
  Precision precision = Precision::kSingle;
  Direction direction = Direction::kForward;

  // For speed alone. 1: the points of a line are neighbours in memory, as in a row. More: that many
  // consecutive lines are, as the columns of a matrix of that width. It divides `count`.
  std::size_t input_run = 1;
  std::size_t output_run = 1;

  // For speed alone. Of an odd real transform: the load gives zeros beyond the first 1 + length/2 points
  // (backward), or the store drops them (forward).
  bool has_half_spectrum = false;

  std::size_t inputs() const { return points_used(Direction::kBackward); }
  std::size_t outputs() const { return points_used(Direction::kForward); }

 private:
  std::size_t points_used(Direction halved) const {
    return has_half_spectrum && direction == halved ? 1 + length / 2 : length;
  }
};

// Plain memory with a place for every point, which a transform of several passes may use instead of scratch.
// It is where the output goes, point for point, or is apart from the output.
struct Workspace {
  std::optional<Storage> storage;
  bool holds_input = false;  // point for point, too; otherwise it is apart from the input
};

}  // namespace clproof::fft
