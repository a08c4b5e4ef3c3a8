#include "clproof/fft/problem.hpp"

#include <algorithm>
#include <utility>

#include "clproof/ocl/checked.hpp"
#include "problem/operation.hpp"
#include "problem/rules.hpp"

namespace clproof::fft {
namespace {

const Layout& layout_of(const Problem& problem, Side side) {
  return side == Side::kInput ? problem.input : problem.output;
}

std::vector<std::size_t> stored_extents(const Problem& problem, Side side) {
  std::vector<std::size_t> counts = problem.lengths;
  if (is_hermitian(layout_of(problem, side).format)) counts[0] = 1 + counts[0] / 2;
  if (side == Side::kOutput && problem.transposed) std::swap(counts[0], counts[1]);
  return counts;
}

void check_shape(const Problem& problem) {
  check_lengths(problem.lengths, problem.batch);
  require_valid(!problem.transposed || problem.lengths.size() == 2, "only a 2D result can be transposed");
  check_scale(problem.scale, problem.precision);
}

Direction direction_of(const Problem& problem) {
  if (problem.input.format == Format::kReal) {
    require_valid(!problem.direction.contradicts(Direction::kForward),
                  "a transform of real input goes forward, but the direction is backward");
  }
  if (problem.output.format != Format::kReal) return problem.direction;
  require_valid(!problem.direction.contradicts(Direction::kBackward),
                "a transform to real output goes backward, but the direction is forward");
  return Direction::kBackward;
}

// The layout of an in-place output that lies where the input does, if the input's bytes allow one.
void follow_input(Problem& problem) {
  const Layout& input = problem.input;
  const std::size_t from = element_bytes(input.format, problem.precision);
  const std::size_t to = element_bytes(problem.output.format, problem.precision);
  const auto converted = [&](std::size_t elements) {
    require_valid(checked_mul(elements, from) % to == 0,
                  "in place, an odd real stride, distance or offset needs an output layout of its own");
    return elements * from / to;
  };
  problem.output.offset = converted(input.offset);
  if (problem.transposed) return;
  problem.output.strides = {input.strides[0]};
  for (std::size_t axis = 1; axis < input.strides.size(); ++axis) {
    problem.output.strides.push_back(converted(input.strides[axis]));
  }
  problem.output.distance = problem.batch == 1 ? 0 : converted(input.distance);
}

void fill_in_layouts(Problem& problem) {
  const bool in_place = problem.placement == Placement::kInPlace;
  const auto fill_in_side = [&](Layout& layout, Side side) {
    std::vector<std::size_t> counts = stored_extents(problem, side);
    if (in_place && layout.format == Format::kReal && !(side == Side::kOutput && problem.transposed))
      counts[0] = 2 * (1 + counts[0] / 2);
    fill_in(layout, counts);
  };
  fill_in_side(problem.input, Side::kInput);
  if (in_place && problem.output == Layout{problem.output.format}) follow_input(problem);
  fill_in_side(problem.output, Side::kOutput);
}

}  // namespace

Tensor tensor_of(const Problem& problem, Side side) {
  Tensor tensor =
      tensor_of(layout_of(problem, side), stored_extents(problem, side), problem.batch, problem.precision);
  if (side == Side::kOutput && problem.transposed) std::swap(tensor.axes[0], tensor.axes[1]);
  return tensor;
}

Problem resolved(const Problem& problem) {
  return refusing_overflow([&] {
    check_shape(problem);
    check_fourier_formats(problem.input.format, problem.output.format, problem.placement);
    check_callback(problem.pre);
    check_callback(problem.post);
    Problem full = problem;
    full.direction = direction_of(problem);
    fill_in_layouts(full);
    check_input(tensor_of(full, Side::kInput));
    check_output(tensor_of(full, Side::kOutput));
    return full;
  });
}

std::vector<std::size_t> extents(const Problem& problem, Side side) {
  return stored_extents(resolved(problem), side);
}

std::size_t buffer_bytes(const Problem& problem, Side side) {
  const Problem full = resolved(problem);
  const auto bytes = [&](Side which) { return tensor_of(full, which).end_byte(); };
  if (full.placement == Placement::kOutOfPlace) return bytes(side);
  return std::max(bytes(Side::kInput), bytes(Side::kOutput));
}

}  // namespace clproof::fft
