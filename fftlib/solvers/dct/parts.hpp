#pragma once

#include "solvers/solver.hpp"

// What the DCT solvers share. Every type is a reordering, a Fourier transform and rotations by roots of
// unity. None uses the textbook recurrences or divisions by cosines, whose error grows with the length.
namespace clproof::fft {

inline Complex real(const Real& value) {
  return {value, 0};
}

// Zero where the condition does not hold.
inline Real load_if(Kernel& kernel, const Condition& condition, const Load& load, const Point& point) {
  return kernel.values_if(condition, [&] { return std::vector{load(kernel, point)}; })[0].re;
}

// Makhoul's order: the even points, then the odd ones backwards.
inline Point evens_then_odds(Kernel& kernel, const Point& point, std::size_t length) {
  const Index twice = point.index * 2;
  return {point.line, select(twice < length, twice, 2 * length - 1 - twice, kernel)};
}

inline Lines with_length(Lines lines, std::size_t length, Direction direction = Direction::kForward) {
  lines.length = length;
  lines.direction = direction;
  return lines;
}

// A GPU writes memory slowly where neighbouring work-items skip points. So it may store a row in its own
// order, and fetch each point from the half-length transform that has it. That is free if one kernel holds
// the row.
inline bool pick_stores_in_order(Choice& choice, const Lines& lines) {
  const Target& target = choice.target();
  return target.schedule == Schedule::kGpu &&
         choice.pick_flag("in_order", lines.output_interleave == 1 &&
                                          lines.length <= longest_line(target, lines.precision));
}

}  // namespace clproof::fft
