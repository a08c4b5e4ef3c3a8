#include "solvers/rank/passes.hpp"

#include <algorithm>
#include <cstdint>

#include "problem/overlap.hpp"

namespace clproof::fft {
namespace {

View input_of(const Operation& operation) {
  return {Role::kInput, operation.input, operation.pre};
}

View output_of(const Operation& operation) {
  return {operation.is_in_place() ? Role::kInput : Role::kOutput, operation.output, operation.post};
}

View packed_scratch(const View& like) {
  View view{Role::kScratch, like.tensor.packed()};
  if (!like.is_real()) view.tensor.format = Format::kInterleaved;
  return view;
}

// Whether each line along the first axis lies within that line of the other side, as in-place work needs.
bool rows_coincide(const Operation& operation) {
  const Tensor& input = operation.input;
  const Tensor& output = operation.output;
  const auto from = static_cast<std::ptrdiff_t>(element_bytes(input.format, input.precision));
  const auto to = static_cast<std::ptrdiff_t>(element_bytes(output.format, output.precision));
  if (input.offset * from != output.offset * to || may_overlap(input.axes)) return false;
  for (std::size_t axis = 0; axis < input.axes.size(); ++axis) {
    const Axis& a = input.axes[axis];
    const Axis& b = output.axes[axis];
    if (a.extent == 1 && b.extent == 1) continue;
    const bool changes_size = axis == operation.axes.front() && from != to;
    if (changes_size ? a.stride != 1 || b.stride != 1 : a.stride * from != b.stride * to) return false;
  }
  return true;
}

std::size_t least_step(const View& view, const std::vector<std::size_t>& axes) {
  std::size_t least = SIZE_MAX;
  for (const std::size_t axis : axes) {
    if (view.tensor.axes[axis].extent > 1) least = std::min(least, view.tensor.axes[axis].step());
  }
  return least;
}

// How many consecutive lines are nearer to each other than the points of one.
std::size_t interleave_of(const AxisPass& pass, const View& view) {
  const std::size_t point_step = least_step(view, pass.axes);
  std::size_t interleave = 1;
  for (const std::size_t axis : pass.line_axes) {
    if (view.tensor.axes[axis].step() >= point_step) break;
    interleave *= view.tensor.axes[axis].extent;
  }
  return interleave;
}

// Lines are numbered in the order of memory, on the side where they are interleaved.
AxisPass make_pass(const std::vector<std::size_t>& axes, const View& from, const View& to) {
  AxisPass pass{axes, from, to};
  for (std::size_t axis = 0; axis < from.tensor.axes.size(); ++axis) {
    if (from.tensor.axes[axis].extent > 1 && std::ranges::count(axes, axis) == 0)
      pass.line_axes.push_back(axis);
  }
  const View& columns = least_step(from, pass.line_axes) < least_step(from, axes) ? from : to;
  std::ranges::stable_sort(pass.line_axes, {},
                           [&](std::size_t axis) { return columns.tensor.axes[axis].step(); });
  return pass;
}

bool is_to_real(const Operation& operation) {
  return is_hermitian(operation.input.format);
}

// The real axis comes first on the way from real data and last on the way to it. A complex transform of one
// point changes nothing.
std::vector<std::vector<std::size_t>> axes_in_order(const Operation& operation, bool with_planes) {
  const std::vector<std::size_t>& axes = operation.axes;
  const bool is_real = is_to_real(operation) || is_hermitian(operation.output.format);
  const bool is_cosine = std::holds_alternative<Cosine>(operation.kind);
  std::vector<std::vector<std::size_t>> order;
  if (with_planes) order.push_back({axes[0], axes[1]});
  for (std::size_t i = with_planes ? 2 : 0; i < axes.size(); ++i) {
    if (operation.length(axes[i]) > 1 || (i == 0 && is_real) || is_cosine) order.push_back({axes[i]});
  }
  if (order.empty()) order.push_back({axes[0]});
  if (is_to_real(operation)) std::ranges::reverse(order);
  return order;
}

}  // namespace

Lines AxisPass::lines(Direction direction) const {
  Lines lines{1, 1, from.tensor.precision, direction, interleave_of(*this, from), interleave_of(*this, to)};
  for (const std::size_t axis : axes) lines.length *= (to.is_real() ? to : from).tensor.axes[axis].extent;
  for (const std::size_t axis : line_axes) lines.count *= from.tensor.axes[axis].extent;
  return lines;
}

Addressing AxisPass::addressing(const View& view) const {
  Addressing addressing{.offset = view.tensor.offset};
  for (const std::size_t axis : axes) addressing.index_axes.push_back(view.tensor.axes[axis]);
  for (const std::size_t axis : line_axes) addressing.line_axes.push_back(view.tensor.axes[axis]);
  return addressing;
}

bool has_planes(const Operation& operation) {
  if (operation.axes.size() < 2 || operation.output.format == Format::kReal) return false;
  const std::size_t x = operation.axes[0];
  const std::size_t y = operation.axes[1];
  const std::size_t per_value = operation.input.format == Format::kReal ? 2 : 1;
  const auto has_rows = [&](const Tensor& tensor) { return tensor.axes[x].step() < tensor.axes[y].step(); };
  const Lines lines = make_pass({x, y}, input_of(operation), output_of(operation)).lines(Direction::kForward);
  return operation.length(x) % per_value == 0 && operation.length(x) > per_value && operation.length(y) > 1 &&
         lines.input_interleave == 1 && lines.output_interleave == 1 && has_rows(operation.input) &&
         has_rows(operation.output);
}

AxisPasses passes_of(const Operation& operation, const Target& target, bool with_planes) {
  const View input = input_of(operation);
  const View output = output_of(operation);
  AxisPasses passes{.crosses_lines = operation.is_in_place() && !rows_coincide(operation)};

  // A post-callback may read the output buffer, or fill it with something else than complex values.
  const bool spares_output = is_to_real(operation) || (operation.post && !target.avoids_scratch());
  const bool needs_scratch = passes.crosses_lines || (!operation.is_in_place() && spares_output);
  View between = is_to_real(operation) ? input : output;
  between.callback.reset();
  if (needs_scratch) between = packed_scratch(between);

  const std::vector<std::vector<std::size_t>> order = axes_in_order(operation, with_planes);
  View from = input;
  for (const std::vector<std::size_t>& axes : order) {
    View to = &axes == &order.back() ? output : between;
    if (order.size() == 1 && passes.crosses_lines) to = between = packed_scratch(output);
    passes.list.push_back(make_pass(axes, from, to));
    from = to;
  }
  if (from.role == Role::kScratch) {
    passes.list.push_back(make_pass({operation.axes[0]}, from, output));
    passes.list.back().only_copies = true;
  }
  if (needs_scratch && passes.list.size() > 1) passes.scratch_bytes = between.tensor.end_byte();
  return passes;
}

std::size_t shared_units(const AxisPass& first, const AxisPass& second) {
  std::size_t units = 1;
  for (auto i = first.line_axes.rbegin(), j = second.line_axes.rbegin();
       i != first.line_axes.rend() && j != second.line_axes.rend() && *i == *j; ++i, ++j) {
    units *= first.from.tensor.axes[*i].extent;
  }
  return units;
}

}  // namespace clproof::fft
