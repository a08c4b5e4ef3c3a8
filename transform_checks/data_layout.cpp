#include "transform_checks/data_layout.hpp"

#include <fmt/format.h>
#include <fmt/ranges.h>

#include <algorithm>
#include <numeric>
#include <utility>

#include "clproof/ocl/checked.hpp"

namespace clproof {
namespace {

bool is_in_place(const auto& problem) {
  return problem.placement == fft::Placement::kInPlace;
}

Side strided_side(const std::vector<std::size_t>& lengths, std::size_t batch, const fft::Layout& layout) {
  return {strided_grid(lengths, batch, layout.strides, layout.distance, layout.offset), layout.format};
}

Side matrix_side(std::size_t columns, std::size_t rows, std::size_t batch, const fft::MatrixLayout& layout,
                 fft::Format format = fft::Format::kReal) {
  return strided_side({columns, rows}, batch,
                      {format, {1, std::max(layout.pitch, columns)}, layout.distance, layout.offset});
}

// Hermitian data has 1 + X/2 values in a row. In place, a real row is padded to the size of a Hermitian one.
// A transposed result has no such rows: it is stored as Y by X, and its strides are given in that order.
Side fourier_side(const fft::Problem& problem, const fft::Layout& layout, bool transposed) {
  const std::size_t length = problem.lengths[0];
  const std::size_t hermitian_row = 1 + length / 2;
  const std::size_t row = fft::is_hermitian(layout.format) ? hermitian_row : length;
  const bool is_padded = layout.format == fft::Format::kReal && is_in_place(problem) && !transposed;

  std::vector<std::size_t> stored = problem.lengths;
  stored[0] = is_padded ? 2 * hermitian_row : row;
  if (transposed) std::swap(stored[0], stored[1]);
  Side side = strided_side(stored, problem.batch, layout);
  if (transposed) {
    std::swap(side.counts[0], side.counts[1]);
    std::swap(side.strides[0], side.strides[1]);
  }
  side.counts[0] = row;
  return side;
}

// In place, an output without strides, distance and offset follows the input: each of its rows starts at the
// same byte, and the stride along X is the same number of elements. A transposed one only starts there.
fft::Layout output_layout(const fft::Problem& problem, const Side& input) {
  fft::Layout layout{problem.output.format};
  if (!is_in_place(problem) || problem.output != layout) return problem.output;
  const auto same_bytes = [&](std::size_t input_elements) {
    return checked_mul(input_elements, fft::element_bytes(input.format, problem.precision)) /
           fft::element_bytes(layout.format, problem.precision);
  };
  layout.offset = same_bytes(input.offset);
  if (problem.transposed) return layout;
  for (std::size_t axis = 0; axis < problem.lengths.size(); ++axis)
    layout.strides.push_back(axis == 0 ? input.strides[0] : same_bytes(input.strides.at(axis)));
  if (problem.batch > 1) layout.distance = same_bytes(input.strides[kBatchAxis]);
  return layout;
}

// Without strides the last dimension is the fastest. In place there is room for all points, whatever the
// window, and a real axis that is the last one is padded.
Side array_side(const fft::ArrayProblem& problem, const fft::ArrayLayout& layout) {
  const std::size_t real_axis = axes_of(problem).back();
  const std::size_t half = 1 + problem.shape[real_axis] / 2;
  Axes counts = problem.shape;
  if (fft::is_hermitian(layout.format)) counts[real_axis] = half;
  Axes stored = counts;
  if (!layout.extents.empty()) counts = layout.extents;
  if (!is_in_place(problem)) stored = counts;
  if (layout.format == fft::Format::kReal && problem.input.format != problem.output.format &&
      is_in_place(problem) && real_axis == counts.size() - 1)
    stored.back() = 2 * half;

  Side side{{{}, {}, layout.offset, dense_order(problem)}, layout.format, layout.encoding};
  for (const std::size_t dimension : side.dimensions) {
    std::size_t packed = 1;
    for (std::size_t later = dimension + 1; later < stored.size(); ++later) packed *= stored[later];
    side.counts.push_back(counts[dimension]);
    side.strides.push_back(layout.strides.empty() ? packed : layout.strides.at(dimension));
  }
  side.counts.resize(std::max(counts.size(), kBatchAxis + 1), 1);
  side.strides.resize(side.counts.size());
  return side;
}

}  // namespace

std::size_t Grid::size() const {
  return std::reduce(counts.begin(), counts.end(), std::size_t{1}, std::multiplies());
}

std::size_t Grid::extent() const {
  std::size_t highest = offset;
  for (std::size_t axis = 0; axis < counts.size(); ++axis) {
    if (static_cast<std::ptrdiff_t>(strides[axis]) > 0) highest += (counts[axis] - 1) * strides[axis];
  }
  return highest + 1;
}

Axes Grid::position_of(std::size_t dense_index) const {
  Axes position(counts.size());
  for (std::size_t axis = 0; axis < counts.size(); ++axis) {
    position[axis] = dense_index % counts[axis];
    dense_index /= counts[axis];
  }
  return position;
}

std::size_t Grid::address_of(std::size_t dense_index) const {
  std::size_t address = offset;
  for (std::size_t axis = 0; axis < counts.size(); dense_index /= counts[axis++])
    address += dense_index % counts[axis] * strides[axis];
  return address;
}

std::string Grid::locate(std::size_t dense_index) const {
  const Axes at = position_of(dense_index);
  if (!dimensions.empty()) {
    Axes indices(dimensions.size());
    for (std::size_t axis = 0; axis < dimensions.size(); ++axis) indices[dimensions[axis]] = at[axis];
    return fmt::format("element [{}]", fmt::join(indices, ", "));
  }
  std::string position = std::to_string(at[0]);
  if (counts[1] * counts[2] > 1) position += fmt::format(", {}", at[1]);
  if (counts[2] > 1) position += fmt::format(", {}", at[2]);
  return fmt::format("batch {}, element ({})", dense_index / item_elements(), position);
}

Grid strided_grid(const std::vector<std::size_t>& lengths, std::size_t batch,
                  const std::vector<std::size_t>& strides, std::size_t distance, std::size_t offset) {
  Grid grid{.offset = offset};
  std::size_t reach = strides.empty() ? 1 : 0;
  for (std::size_t axis = 0; axis < lengths.size(); ++axis) {
    grid.counts.at(axis) = lengths[axis];
    grid.strides.at(axis) = strides.empty() ? reach : strides.at(axis);
    reach = std::max(reach, checked_mul(lengths[axis], grid.strides[axis]));
  }
  grid.counts[kBatchAxis] = batch;
  grid.strides[kBatchAxis] = distance == 0 ? reach : distance;
  return grid;
}

std::size_t DataLayout::buffer_bytes(const Side& side) const {
  const auto reach = [&](const Side& which) { return checked_mul(which.extent(), element_bytes(which)); };
  return in_place ? std::max(reach(input), reach(output)) : reach(side);
}

DataLayout layout_of(const fft::Problem& problem) {
  const Side input = fourier_side(problem, problem.input, false);
  return {.input = input,
          .output = fourier_side(problem, output_layout(problem, input), problem.transposed),
          .precision = problem.precision,
          .in_place = is_in_place(problem),
          .has_pre = problem.pre.has_value(),
          .has_post = problem.post.has_value()};
}

DataLayout layout_of(const fft::DctProblem& problem) {
  const auto side = [&](const fft::Layout& layout) {
    return strided_side(problem.lengths, problem.batch, layout);
  };
  return {side(problem.input), side(is_in_place(problem) ? problem.input : problem.output), problem.precision,
          is_in_place(problem)};
}

DataLayout layout_of(const fft::BlockDctProblem& problem) {
  const auto side = [&](const fft::MatrixLayout& layout) {
    return matrix_side(problem.width, problem.height, problem.batch, layout);
  };
  return {side(problem.input), side(is_in_place(problem) ? problem.input : problem.output), problem.precision,
          is_in_place(problem)};
}

DataLayout layout_of(const fft::TransposeProblem& problem) {
  fft::MatrixLayout output = is_in_place(problem) ? problem.input : problem.output;
  // In place, only a square has padded rows.
  if (is_in_place(problem) && problem.rows != problem.columns) output.pitch = 0;
  return {.input = matrix_side(problem.columns, problem.rows, problem.batch, problem.input, problem.format),
          .output = matrix_side(problem.rows, problem.columns, problem.batch, output, problem.format),
          .precision = problem.precision,
          .in_place = is_in_place(problem),
          .has_pre = problem.pre.has_value(),
          .has_post = problem.post.has_value()};
}

DataLayout layout_of(const fft::PermuteProblem& problem) {
  const auto side = [&](const std::array<std::size_t, 3>& order) {
    return strided_side({problem.lengths[order[0]], problem.lengths[order[1]], problem.lengths[order[2]]},
                        problem.batch, {problem.format});
  };
  return {side({0, 1, 2}), side(problem.order), problem.precision};
}

DataLayout layout_of(const fft::ArrayProblem& problem) {
  fft::ArrayLayout output = problem.output;
  if (is_in_place(problem) && output.strides.empty() && output.offset == 0) {
    output.strides = problem.input.strides;
    output.offset = problem.input.offset;
  }
  return {array_side(problem, problem.input), array_side(problem, output), problem.precision,
          is_in_place(problem)};
}

std::vector<std::size_t> axes_of(const fft::ArrayProblem& problem) {
  std::vector<std::size_t> all(problem.shape.size());
  std::iota(all.begin(), all.end(), 0);
  return problem.axes.empty() ? all : problem.axes;
}

std::vector<std::size_t> dense_order(const fft::ArrayProblem& problem) {
  std::vector<std::size_t> order = axes_of(problem);
  std::ranges::reverse(order);
  for (std::size_t dimension = problem.shape.size(); dimension-- > 0;) {
    if (std::ranges::count(order, dimension) == 0) order.push_back(dimension);
  }
  return order;
}

Grid origins_of(const fft::TransposeProblem& problem) {
  return origins_of(fft::PermuteProblem{{problem.columns, problem.rows, 1}, {1, 0, 2}, problem.batch});
}

Grid origins_of(const fft::PermuteProblem& problem) {
  const Grid input = layout_of(problem).input;
  Grid origins = input;
  for (std::size_t axis = 0; axis < problem.order.size(); ++axis) {
    origins.counts[axis] = input.counts.at(problem.order[axis]);
    origins.strides[axis] = input.strides.at(problem.order[axis]);
  }
  return origins;
}

}  // namespace clproof
