#include "transform_checks/drawn_array.hpp"

#include <array>
#include <cmath>
#include <numeric>

namespace clproof {
namespace {

using fft::Format;

bool one_in(std::size_t count, Random& random) {
  return random.below(count) == 0;
}

// std::shuffle differs between standard libraries.
std::vector<std::size_t> draw_order(std::size_t count, Random& random) {
  std::vector<std::size_t> order(count);
  std::iota(order.begin(), order.end(), 0);
  for (std::size_t i = count; i > 1; --i) std::swap(order[i - 1], order[random.below(i)]);
  return order;
}

std::vector<std::size_t> draw_shape(std::size_t most_points, Random& random) {
  std::vector<std::size_t> shape(random.between(1, one_in(3, random) ? fft::kMostDimensions : 4));
  auto room = static_cast<double>(most_points);
  auto left = static_cast<double>(shape.size());
  for (const std::size_t dimension : draw_order(shape.size(), random)) {
    const double share = std::min(1.0, static_cast<double>(random.between(0, 16)) / 8 / left--);
    shape[dimension] = static_cast<std::size_t>(std::pow(room, share));
    room /= static_cast<double>(shape[dimension]);
  }
  return shape;
}

// A view of a larger array: its dimensions in any order, some reversed and some with gaps.
void draw_view(fft::ArrayLayout& layout, const std::vector<std::size_t>& extents, Random& random) {
  layout.strides.resize(extents.size());
  layout.offset = random.below(4);
  std::size_t step = one_in(4, random) ? 2 : 1;
  for (const std::size_t dimension : draw_order(extents.size(), random)) {
    const bool is_reversed = one_in(3, random);
    layout.strides[dimension] = static_cast<std::ptrdiff_t>(step) * (is_reversed ? -1 : 1);
    if (is_reversed) layout.offset += (extents[dimension] - 1) * step;
    step = step * extents[dimension] + (one_in(4, random) ? 1 : 0);
  }
}

void draw_formats(fft::ArrayProblem& problem, Random& random) {
  const bool is_real = !one_in(3, random);
  const auto complex = [&](bool is_planar) {
    if (is_real) return is_planar ? Format::kHermitianPlanar : Format::kHermitianInterleaved;
    return is_planar ? Format::kPlanar : Format::kInterleaved;
  };
  problem.input.format = complex(one_in(5, random));
  problem.output.format = is_real ? Format::kReal : complex(one_in(5, random));
  if (one_in(2, random)) std::swap(problem.input, problem.output);
  if (fft::is_planar(problem.input.format) != fft::is_planar(problem.output.format))
    problem.placement = fft::Placement::kOutOfPlace;
}

void draw_kinds(fft::ArrayProblem& problem, Random& random) {
  problem.input.format = problem.output.format = Format::kReal;
  for (const std::size_t axis : problem.axes)
    problem.kinds.push_back(static_cast<fft::DctKind>(random.between(problem.shape[axis] == 1 ? 1 : 0, 7)));
  if (one_in(3, random)) problem.orthogonalize = one_in(2, random);
}

}  // namespace

fft::ArrayProblem draw_array(ArrayFamily family, std::size_t most_points, Random& random) {
  fft::ArrayProblem problem{.shape = draw_shape(most_points, random)};
  problem.axes = draw_order(problem.shape.size(), random);
  // Each axis is a kernel to compile.
  problem.axes.resize(random.between(1, std::min<std::size_t>(problem.shape.size(), 4)));
  problem.precision = static_cast<fft::Precision>(random.below(2));
  if (!one_in(4, random)) problem.direction = static_cast<fft::Direction>(random.below(2));
  problem.normalization = static_cast<fft::Normalization>(random.below(4));
  problem.placement = static_cast<fft::Placement>(random.below(2));
  if (one_in(4, random)) problem.scale = -0.375;
  family == ArrayFamily::kFourier ? draw_formats(problem, random) : draw_kinds(problem, random);

  const auto input = fft::extents(problem, fft::Side::kInput);
  const auto output = fft::extents(problem, fft::Side::kOutput);
  const bool has_input_view = !one_in(4, random);
  if (has_input_view) draw_view(problem.input, input, random);
  const bool is_real = fft::is_hermitian(problem.input.format) || fft::is_hermitian(problem.output.format);
  if (one_in(2, random) || (has_input_view && is_real)) draw_view(problem.output, output, random);
  return problem;
}

}  // namespace clproof
