#include "checks/side.hpp"

#include <algorithm>
#include <utility>

namespace clproof::fft_checks {
namespace {

Side side_of(const fft::Problem& problem, const fft::Layout& layout) {
  Side side{{logical_counts(problem), {}, layout.offset}, layout.format};
  if (fft::is_hermitian(layout.format)) side.counts[0] = 1 + side.counts[0] / 2;
  std::ranges::copy(layout.strides, side.strides.begin());
  side.strides[kBatchAxis] = layout.distance;
  return side;
}

}  // namespace

Axes Side::position_of(std::size_t dense_index) const {
  Axes position{};
  for (std::size_t axis = 0; axis < counts.size(); ++axis) {
    position[axis] = dense_index % counts[axis];
    dense_index /= counts[axis];
  }
  return position;
}

Side input_side(const fft::Problem& problem) {
  return side_of(problem, fft::resolved(problem).input);
}

Side output_side(const fft::Problem& problem) {
  Side side = side_of(problem, fft::resolved(problem).output);
  if (problem.transposed) std::swap(side.strides[0], side.strides[1]);
  return side;
}

Axes logical_counts(const fft::Problem& problem) {
  Axes counts{1, 1, 1, problem.batch};
  for (std::size_t axis = 0; axis < problem.lengths.size(); ++axis) counts.at(axis) = problem.lengths[axis];
  return counts;
}

std::size_t points_of(const fft::Problem& problem) {
  const Axes counts = logical_counts(problem);
  return counts[0] * counts[1] * counts[2];
}

bool is_real(const fft::Problem& problem) {
  return problem.input.format == fft::Format::kReal || problem.output.format == fft::Format::kReal;
}

bool is_forward(const fft::Problem& problem) {
  return is_real(problem) ? problem.input.format == fft::Format::kReal
                          : problem.direction == fft::Direction::kForward;
}

bool is_in_place(const fft::Problem& problem) {
  return problem.placement == fft::Placement::kInPlace;
}

bool is_plain(const fft::Problem& problem) {
  const fft::Problem plain{.lengths = problem.lengths,
                           .batch = problem.batch,
                           .precision = problem.precision,
                           .direction = problem.direction,
                           .input = {problem.input.format},
                           .output = {problem.output.format},
                           .scale = problem.scale};
  return is_in_place(problem) && !fft::is_planar(problem.input.format) &&
         fft::resolved(problem) == fft::resolved(plain);
}

bool is_normalized_inverse(const fft::Problem& problem) {
  return !is_forward(problem) && problem.scale == 1 / static_cast<double>(points_of(problem));
}

}  // namespace clproof::fft_checks
