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
};

// Plain memory with a place for every point, which a transform of several passes may use instead of scratch.
// It is where the output goes, point for point, or is apart from the output.
struct Workspace {
  std::optional<Storage> storage;
  bool holds_input = false;  // point for point, too; otherwise it is apart from the input
};

}  // namespace clproof::fft
