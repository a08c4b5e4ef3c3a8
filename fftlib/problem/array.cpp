#include "clproof/fft/array.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <array>
#include <numeric>
#include <set>

#include "clproof/ocl/checked.hpp"
#include "problem/operation.hpp"
#include "problem/rules.hpp"

namespace clproof::fft {
namespace {

bool is_cosine(const ArrayProblem& problem) {
  return problem.input.format == Format::kReal && problem.output.format == Format::kReal;
}

bool is_real_fourier(const ArrayProblem& problem) {
  return is_hermitian(problem.input.format) || is_hermitian(problem.output.format);
}

std::vector<std::size_t> extents_of(const ArrayProblem& problem, const ArrayLayout& layout) {
  std::vector<std::size_t> counts = problem.shape;
  if (is_hermitian(layout.format)) counts[problem.axes.back()] = 1 + counts[problem.axes.back()] / 2;
  return counts;
}

// Its axes are the array's dimensions.
Tensor tensor_of(const ArrayProblem& problem, const ArrayLayout& layout) {
  Tensor tensor{layout.format, problem.precision, {}, layout.offset};
  const std::vector<std::size_t> counts = extents_of(problem, layout);
  // check_input() refuses a stride that this cuts short.
  constexpr auto kLongest = static_cast<std::ptrdiff_t>(kMostElements);
  for (std::size_t i = 0; i < counts.size(); ++i)
    tensor.axes.emplace_back(counts[i],
                             counts[i] == 1 ? 0 : std::clamp(layout.strides[i], -kLongest, kLongest));
  return tensor;
}

void fill_in_axes(ArrayProblem& problem) {
  const std::size_t rank = problem.shape.size();
  require_valid(rank >= 1 && rank <= kMostDimensions,
                fmt::format("an array has 1 to {} dimensions, not {}", kMostDimensions, rank));
  check_points(problem.shape);
  if (problem.axes.empty()) problem.axes = first_axes(rank);
  std::set<std::size_t> seen;
  for (const std::size_t axis : problem.axes) {
    require_valid(axis < rank, fmt::format("an array of {} dimensions has no axis {}", rank, axis));
    require_valid(seen.insert(axis).second, fmt::format("axis {} is given twice", axis));
  }
}

void fill_in_kind(ArrayProblem& problem) {
  if (!problem.direction)
    problem.direction = is_hermitian(problem.input.format) ? Direction::kBackward : Direction::kForward;
  if (!is_cosine(problem)) {
    require_valid(problem.kinds.empty() && !problem.orthogonalize,
                  "both sides of a cosine or sine transform have the format kReal");
    return check_fourier_formats(problem.input.format, problem.output.format, problem.placement);
  }
  std::vector<std::size_t> lengths;
  lengths.reserve(problem.axes.size());
  for (const std::size_t axis : problem.axes) lengths.push_back(problem.shape[axis]);
  problem.kinds = kind_for_each(problem.kinds, lengths);
  if (!problem.orthogonalize) problem.orthogonalize = problem.normalization == Normalization::kOrtho;
}

void fill_in_strides(const ArrayProblem& problem, ArrayLayout& layout) {
  std::vector<std::size_t> counts = extents_of(problem, layout);
  if (layout.strides.empty()) {
    if (problem.placement == Placement::kInPlace && is_real_fourier(problem) &&
        layout.format == Format::kReal && problem.axes.back() + 1 == counts.size())
      counts.back() = 2 * (1 + counts.back() / 2);
    layout.strides.assign(counts.size(), 1);
    for (std::size_t i = counts.size() - 1; i > 0; --i)
      layout.strides[i - 1] = layout.strides[i] * static_cast<std::ptrdiff_t>(counts[i]);
  }
  require_valid(layout.strides.size() == counts.size(),
                fmt::format("{} strides were given for {} dimensions", layout.strides.size(), counts.size()));
}

void fill_in_layouts(ArrayProblem& problem) {
  if (problem.placement == Placement::kInPlace && problem.output == ArrayLayout{problem.output.format}) {
    require_valid(!is_real_fourier(problem) || problem.input == ArrayLayout{problem.input.format},
                  "in place, a real transform with an input layout needs an output layout too");
    problem.output.strides = problem.input.strides;
    problem.output.offset = problem.input.offset;
  }
  fill_in_strides(problem, problem.input);
  fill_in_strides(problem, problem.output);
}

DctKind inverse_of(DctKind kind) {
  using enum DctKind;
  return std::array{kDct1, kDct3, kDct2, kDct4, kDst1, kDst3, kDst2, kDst4}.at(
      static_cast<std::size_t>(kind));
}

Divisor divisor_of(Normalization normalization, Direction direction) {
  if (normalization == Normalization::kOrtho) return Divisor::kRootOfPoints;
  const bool divides = normalization == (direction == Direction::kForward ? Normalization::kForward
                                                                          : Normalization::kBackward);
  return divides ? Divisor::kPoints : Divisor::kOne;
}

}  // namespace

ArrayProblem resolved(const ArrayProblem& problem) {
  return refusing_overflow([&] {
    ArrayProblem full = problem;
    fill_in_axes(full);
    fill_in_kind(full);
    check_scale(full.scale, full.precision);
    fill_in_layouts(full);
    check_input(tensor_of(full, full.input));
    check_output(tensor_of(full, full.output));
    return full;
  });
}

std::vector<std::size_t> extents(const ArrayProblem& problem, Side side) {
  const ArrayProblem full = resolved(problem);
  return extents_of(full, side == Side::kInput ? full.input : full.output);
}

std::size_t buffer_bytes(const ArrayProblem& problem, Side side) {
  const ArrayProblem full = resolved(problem);
  const std::size_t input = tensor_of(full, full.input).end_byte();
  const std::size_t output = tensor_of(full, full.output).end_byte();
  if (full.placement == Placement::kInPlace) return std::max(input, output);
  return side == Side::kInput ? input : output;
}

Operation operation_of_array(const ArrayProblem& problem) {
  const ArrayProblem full = resolved(problem);
  const Tensor input = tensor_of(full, full.input);
  const Tensor output = tensor_of(full, full.output);
  const Direction direction = full.direction.value();
  Operation operation{.kind = Fourier{direction},
                      .input = input,
                      .output = output,
                      .placement = full.placement,
                      .title = to_text(problem),
                      .scale = full.scale,
                      .divisor = divisor_of(full.normalization, direction)};

  // The solvers pack scratch with the first axis as the fastest, and join the first two into a plane. So the
  // axes go in the order of the output's memory, and those of one point last.
  std::vector<std::size_t> order = first_axes(full.shape.size());
  std::ranges::stable_sort(
      order, {}, [&](std::size_t i) { return std::pair(output.axes[i].extent == 1, output.axes[i].step()); });
  Cosine cosine{.has_balanced_ends = full.orthogonalize.value_or(false)};
  for (std::size_t place = 0; place < order.size(); ++place) {
    operation.input.axes[place] = input.axes[order[place]];
    operation.output.axes[place] = output.axes[order[place]];
    const auto found = std::ranges::find(full.axes, order[place]);
    if (found == full.axes.end()) continue;
    const bool is_real_axis = is_real_fourier(full) && *found == full.axes.back();
    operation.axes.insert(is_real_axis ? operation.axes.begin() : operation.axes.end(), place);
    if (!is_cosine(full)) continue;
    const DctKind kind = full.kinds.at(found - full.axes.begin());
    cosine.kinds.push_back(direction == Direction::kForward ? kind : inverse_of(kind));
  }
  if (is_cosine(full)) operation.kind = cosine;
  return operation;
}

}  // namespace clproof::fft
