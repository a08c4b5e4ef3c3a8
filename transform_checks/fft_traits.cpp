#include "transform_checks/fft_traits.hpp"

namespace clproof {

Side input_side(const fft::Problem& problem) {
  return layout_of(problem).input;
}

Side output_side(const fft::Problem& problem) {
  return layout_of(problem).output;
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

bool is_packed(const fft::Problem& problem) {
  const fft::Problem plain{.lengths = problem.lengths,
                           .batch = problem.batch,
                           .precision = problem.precision,
                           .placement = problem.placement,
                           .input = {problem.input.format},
                           .output = {problem.output.format}};
  return !problem.transposed && !fft::is_planar(problem.input.format) &&
         layout_of(problem) == layout_of(plain);
}

bool is_nested(const fft::Problem& problem) {
  const DataLayout layout = layout_of(problem);
  const auto nests = [&](const Side& side) {
    for (std::size_t axis = 1; axis < problem.lengths.size(); ++axis) {
      const std::size_t before = side.strides[axis - 1];
      if (before == 0 || side.strides[axis] % before != 0 ||
          side.strides[axis] / before < side.counts[axis - 1])
        return false;
    }
    return side.offset == 0 && side.planes() == 1;
  };
  return !problem.transposed && !layout.has_pre && !layout.has_post && nests(layout.input) &&
         nests(layout.output);
}

bool is_plain_batch(const fft::ArrayProblem& problem) {
  fft::ArrayProblem plain{.shape = problem.shape, .placement = problem.placement};
  for (std::size_t dimension = 1; dimension < problem.shape.size(); ++dimension)
    plain.axes.push_back(dimension);
  if (problem.product == fft::Product::kConvolution) {
    plain.product = problem.product;
  } else if (problem.input.encoding == fft::Encoding::kHalf) {
    plain.input.encoding = plain.output.encoding = fft::Encoding::kHalf;
  }
  return problem == plain && plain.axes.size() <= 3;
}

bool is_plain(const fft::Problem& problem) {
  return is_in_place(problem) && is_packed(problem);
}

bool is_normalized_inverse(const fft::Problem& problem) {
  return !is_forward(problem) && problem.scale == 1 / static_cast<double>(points_of(problem));
}

}  // namespace clproof
