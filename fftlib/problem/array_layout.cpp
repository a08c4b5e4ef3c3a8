#include "problem/array_layout.hpp"

#include <fmt/format.h>

#include <algorithm>

#include "problem/rules.hpp"

namespace clproof::fft {
namespace {

bool is_in_place(const ArrayProblem& problem) {
  return problem.placement == Placement::kInPlace;
}

bool has_no_place(const ArrayLayout& layout) {
  return layout.strides.empty() && layout.offset == 0;
}

void check_encodings(const ArrayProblem& problem) {
  for (const Encoding encoding : {problem.input.encoding, problem.output.encoding}) {
    require_valid(encoding >= Encoding::kNative && encoding <= Encoding::kInt16,
                  "an encoding is no Encoding");
    require_valid(problem.precision == Precision::kSingle || encoding == Encoding::kNative ||
                      encoding == Encoding::kInt16,
                  "half and bfloat16 data need single precision");
  }
  require_valid(problem.output.encoding != Encoding::kInt16, "16-bit integers can only be read");
}

void fill_in_window(const ArrayProblem& problem, ArrayLayout& layout) {
  const std::vector<std::size_t> points = points_of(problem, layout.format);
  require_valid(!layout.shifted || layout.starts.empty(), "a shifted side has no starts of its own");
  if (layout.extents.empty()) layout.extents = points;
  if (layout.starts.empty()) layout.starts.resize(points.size());
  require_one_for_each(problem, layout.extents.size(), "extents");
  require_one_for_each(problem, layout.starts.size(), "starts");
  for (std::size_t i = 0; i < points.size(); ++i) {
    const std::size_t extent = layout.extents[i];
    require_valid(extent >= 1 && extent <= points[i] && layout.starts[i] < points[i],
                  fmt::format("dimension {} has {} points, and so no window of {} from {}", i, points[i],
                              extent, layout.starts[i]));
    require_valid(is_transformed(problem, i) || (extent == points[i] && layout.starts[i] == 0),
                  fmt::format("dimension {} is a batch, which has no window", i));
    const bool is_halved = is_hermitian(layout.format) && i == problem.axes.back();
    if (layout.shifted && is_transformed(problem, i) && !is_halved)
      layout.starts[i] = (points[i] - extent / 2) % points[i];
  }
  layout.shifted = false;
}

void fill_in_strides(const ArrayProblem& problem, ArrayLayout& layout) {
  if (layout.strides.empty()) {
    std::vector<std::size_t> counts =
        is_in_place(problem) ? points_of(problem, layout.format) : layout.extents;
    if (is_in_place(problem) && is_real_fourier(problem) && layout.format == Format::kReal &&
        problem.axes.back() + 1 == counts.size())
      counts.back() = 2 * (1 + counts.back() / 2);
    layout.strides.assign(counts.size(), 1);
    for (std::size_t i = counts.size() - 1; i > 0; --i)
      layout.strides[i - 1] = layout.strides[i] * static_cast<std::ptrdiff_t>(counts[i]);
  }
  require_one_for_each(problem, layout.strides.size(), "strides");
}

}  // namespace

bool is_real_fourier(const ArrayProblem& problem) {
  return is_hermitian(problem.input.format) || is_hermitian(problem.output.format);
}

bool is_transformed(const ArrayProblem& problem, std::size_t dimension) {
  return std::ranges::count(problem.axes, dimension) != 0;
}

void require_one_for_each(const ArrayProblem& problem, std::size_t count, std::string_view what) {
  require_valid(count == problem.shape.size(),
                fmt::format("{} {} were given for {} dimensions", count, what, problem.shape.size()));
}

std::vector<std::size_t> points_of(const ArrayProblem& problem, Format format) {
  std::vector<std::size_t> counts = problem.shape;
  if (is_hermitian(format)) counts[problem.axes.back()] = 1 + counts[problem.axes.back()] / 2;
  return counts;
}

Format spectrum_format(const ArrayProblem& problem) {
  return problem.input.format == Format::kReal ? Format::kHermitianInterleaved : Format::kInterleaved;
}

void fill_in_layouts(ArrayProblem& problem) {
  check_encodings(problem);
  if (is_in_place(problem) && has_no_place(problem.output)) {
    require_valid(!is_real_fourier(problem) || has_no_place(problem.input),
                  "in place, a real transform with an input layout needs an output layout too");
    problem.output.strides = problem.input.strides;
    problem.output.offset = problem.input.offset;
  }
  for (ArrayLayout* layout : {&problem.input, &problem.output}) {
    fill_in_window(problem, *layout);
    fill_in_strides(problem, *layout);
  }
  check_input(tensor_of(problem, problem.input));
  check_output(tensor_of(problem, problem.output));
}

Tensor tensor_of(const ArrayProblem& problem, const ArrayLayout& layout) {
  Tensor tensor{layout.format, problem.precision, {}, layout.offset, layout.encoding};
  const std::vector<std::size_t> points = points_of(problem, layout.format);
  // check_input() refuses a stride that this cuts short.
  constexpr auto kLongest = static_cast<std::ptrdiff_t>(kMostElements);
  for (std::size_t i = 0; i < points.size(); ++i) {
    const bool has_stride = layout.extents[i] > 1 || (i == 0 && problem.adjustable.batch);
    Axis& axis = tensor.axes.emplace_back(
        layout.extents[i], has_stride ? std::clamp(layout.strides[i], -kLongest, kLongest) : 0);
    axis.start = layout.starts[i];
    if (axis.extent != points[i] || axis.start != 0) axis.length = points[i];
  }
  return tensor;
}

Tensor spectrum_of(const ArrayProblem& problem) {
  Tensor tensor{Format::kInterleaved, problem.precision};
  const std::vector<std::size_t> points = points_of(problem, spectrum_format(problem));
  for (std::size_t i = 0; i < points.size(); ++i)
    tensor.axes.emplace_back(points[i], std::min(problem.spectrum_strides[i], kMostElements));
  return tensor;
}

}  // namespace clproof::fft
