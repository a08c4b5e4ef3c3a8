#include "clproof/fft/problem.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <cmath>
#include <limits>
#include <utility>

#include "clproof/ocl/checked.hpp"
#include "problem/grid.hpp"
#include "problem/overlap.hpp"

namespace clproof::fft {
namespace {

// Leaves room for the padding of Bluestein's algorithm and for signed index arithmetic.
constexpr std::size_t kMostElements = std::size_t{1} << 52;

void require(bool condition, const std::string& complaint) {
  if (!condition) throw Error(ErrorKind::kInvalidProblem, complaint);
}

const Layout& layout_of(const Problem& problem, Side side) {
  return side == Side::kInput ? problem.input : problem.output;
}

std::vector<std::size_t> stored_extents(const Problem& problem, Side side) {
  std::vector<std::size_t> counts = problem.lengths;
  if (is_hermitian(layout_of(problem, side).format)) counts[0] = 1 + counts[0] / 2;
  if (side == Side::kOutput && problem.transposed) std::swap(counts[0], counts[1]);
  return counts;
}

std::size_t span_of(const Problem& problem, Side side) {
  std::size_t span = checked_add(layout_of(problem, side).offset, 1);
  for (const Axis& axis : grid_of(problem, side)) {
    span = checked_add(span, checked_mul(axis.extent - 1, axis.stride));
  }
  return span;
}

void check_shape(const Problem& problem) {
  const std::size_t rank = problem.lengths.size();
  require(rank >= 1 && rank <= 3, fmt::format("a transform has 1 to 3 lengths, not {}", rank));
  require(std::ranges::count(problem.lengths, 0U) == 0, "a length is zero");
  require(problem.batch != 0, "the batch is zero");
  require(!problem.transposed || rank == 2, "only a 2D result can be transposed");
  const double largest = problem.precision == Precision::kSingle ? std::numeric_limits<float>::max()
                                                                 : std::numeric_limits<double>::max();
  require(std::abs(problem.scale) <= largest, "the scale is not finite in the transform's precision");
  std::size_t points = problem.batch;
  for (const std::size_t length : problem.lengths) points = checked_mul(points, length);
  require(points <= kMostElements, "the size overflows the limit of 2^52 points");
  for (const Layout* layout : {&problem.input, &problem.output}) {
    require(layout->strides.empty() || layout->strides.size() == rank,
            fmt::format("{} strides were given for {} lengths", layout->strides.size(), rank));
  }
}

void check_formats(const Problem& problem) {
  const Format from = problem.input.format;
  const Format to = problem.output.format;
  require((from == Format::kReal) == is_hermitian(to) && (to == Format::kReal) == is_hermitian(from),
          "the formats must be complex on both sides, or real on one and Hermitian on the other");
  require(problem.placement == Placement::kOutOfPlace || is_planar(from) == is_planar(to),
          "in place, both sides must be planar or neither");
}

void check_callback(const std::optional<Callback>& callback) {
  if (!callback) return;
  const std::string& name = callback->function;
  constexpr std::string_view kAllowed = "0123456789_abcdefghijklmnopqrstuvwxyzABCDEFGHIJKLMNOPQRSTUVWXYZ";
  require(!name.empty() && name.find_first_not_of(kAllowed) == std::string::npos && name[0] > '9',
          "a callback's function is not the name of an OpenCL C function");
  require(!callback->source.empty(), fmt::format("the callback '{}' has no source", name));
  require(callback->local_bytes <= kMostElements, "a callback's local memory overflows");
}

// `row_elements` is what the fastest axis takes, padding included.
void fill_in(Layout& layout, std::vector<std::size_t> counts, std::size_t row_elements) {
  counts[0] = row_elements;
  if (layout.strides.empty()) {
    layout.strides = {1};
    for (std::size_t axis = 1; axis < counts.size(); ++axis) {
      layout.strides.push_back(checked_mul(layout.strides.back(), counts[axis - 1]));
    }
  }
  if (layout.distance != 0) return;
  for (std::size_t axis = 0; axis < counts.size(); ++axis) {
    layout.distance = std::max(layout.distance, checked_mul(counts[axis], layout.strides[axis]));
  }
}

// The layout of an in-place output that lies where the input does, if the input's bytes allow one.
void follow_input(Problem& problem) {
  const Layout& input = problem.input;
  const std::size_t from = element_bytes(input.format, problem.precision);
  const std::size_t to = element_bytes(problem.output.format, problem.precision);
  const auto converted = [&](std::size_t elements) {
    require(checked_mul(elements, from) % to == 0,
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
    const std::vector<std::size_t> counts = stored_extents(problem, side);
    const bool is_padded =
        in_place && layout.format == Format::kReal && !(side == Side::kOutput && problem.transposed);
    fill_in(layout, counts, is_padded ? 2 * (1 + counts[0] / 2) : counts[0]);
  };
  fill_in_side(problem.input, Side::kInput);
  if (in_place && problem.output == Layout{problem.output.format}) follow_input(problem);
  fill_in_side(problem.output, Side::kOutput);
}

}  // namespace

std::vector<Axis> grid_of(const Problem& problem, Side side) {
  const Layout& layout = layout_of(problem, side);
  const std::vector<std::size_t> counts = stored_extents(problem, side);
  std::vector<Axis> grid;
  for (std::size_t axis = 0; axis < counts.size(); ++axis)
    grid.push_back({counts[axis], layout.strides[axis]});
  if (side == Side::kOutput && problem.transposed) std::swap(grid[0], grid[1]);
  grid.push_back({problem.batch, layout.distance});
  return grid;
}

Problem resolved(const Problem& problem) {
  try {
    check_shape(problem);
    check_formats(problem);
    check_callback(problem.pre);
    check_callback(problem.post);
    Problem full = problem;
    if (full.input.format == Format::kReal) full.direction = Direction::kForward;
    if (full.output.format == Format::kReal) full.direction = Direction::kBackward;
    fill_in_layouts(full);
    require(std::max(span_of(full, Side::kInput), span_of(full, Side::kOutput)) <= kMostElements,
            "the strides overflow the limit of 2^52 elements");
    require(!may_overlap(grid_of(full, Side::kOutput)),
            "the output's strides and distance make its elements overlap");
    return full;
  } catch (const std::overflow_error& error) {
    throw Error(ErrorKind::kInvalidProblem, error.what());
  }
}

std::vector<std::size_t> extents(const Problem& problem, Side side) {
  return stored_extents(resolved(problem), side);
}

std::size_t buffer_bytes(const Problem& problem, Side side) {
  const Problem full = resolved(problem);
  const auto bytes = [&](Side which) {
    return span_of(full, which) * element_bytes(layout_of(full, which).format, full.precision);
  };
  if (full.placement == Placement::kOutOfPlace) return bytes(side);
  return std::max(bytes(Side::kInput), bytes(Side::kOutput));
}

}  // namespace clproof::fft
