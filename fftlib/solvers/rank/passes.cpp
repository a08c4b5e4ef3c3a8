#include "solvers/rank/passes.hpp"

#include <algorithm>
#include <cstdint>
#include <functional>

namespace clproof::fft {
namespace {

bool is_movable(const Operation& operation) {
  return operation.adjustable.batch || operation.adjustable.offsets;
}

View input_of(const Operation& operation) {
  return {Role::kInput, operation.input, operation.pre, is_movable(operation)};
}

View output_of(const Operation& operation) {
  return {operation.is_in_place() ? Role::kInput : Role::kOutput, operation.output, operation.post,
          is_movable(operation)};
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
std::vector<std::vector<std::size_t>> axes_in_order(const Operation& operation, std::size_t together) {
  const std::vector<std::size_t>& axes = operation.axes;
  const bool is_real = is_to_real(operation) || operation.input.format == Format::kReal;
  const bool is_cosine = std::holds_alternative<Cosine>(operation.kind);
  std::vector<std::vector<std::size_t>> order;
  if (together > 1) order.emplace_back(axes.begin(), axes.begin() + static_cast<std::ptrdiff_t>(together));
  for (std::size_t i = together > 1 ? together : 0; i < axes.size(); ++i) {
    if (operation.length(axes[i]) > 1 || (i == 0 && is_real) || is_cosine) order.push_back({axes[i]});
  }
  if (order.empty()) order.push_back({axes[0]});
  if (is_to_real(operation)) std::ranges::reverse(order);
  return order;
}

// A pass before its data has a place.
struct Leg {
  std::vector<std::size_t> axes;
  Work work;
  std::vector<Axis> shape;  // of its result; the strides do not count
};

// An axis has the input's window until a pass has been along it, so no pass does lines that are all zero or
// that no one wants.
std::vector<Leg> legs_of(const Operation& operation, std::size_t together) {
  const auto* filtering = std::get_if<Filtering>(&operation.kind);
  std::vector<Leg> legs;
  for (const std::vector<std::size_t>& axes : axes_in_order(operation, together))
    legs.push_back({axes, filtering != nullptr ? Work::kToSpectrum : Work::kTransform});
  if (filtering != nullptr) {
    legs.back().work = Work::kFilter;
    for (std::size_t i = legs.size() - 1; i-- > 0;) legs.push_back({legs[i].axes, Work::kFromSpectrum});
  }
  std::vector<Axis> shape = operation.input.axes;
  for (Leg& leg : legs) {
    const bool is_spectrum = filtering != nullptr && leg.work == Work::kToSpectrum;
    for (const std::size_t axis : leg.axes)
      shape[axis] = (is_spectrum ? filtering->spectrum : operation.output).axes[axis];
    leg.shape = shape;
  }
  return legs;
}

// What holds the result of each leg but the last.
Tensor room_between(const Operation& operation, const std::vector<Leg>& legs) {
  const bool is_real = operation.output.format == Format::kReal &&
                       (std::holds_alternative<Cosine>(operation.kind) || legs.back().work == Work::kCopy);
  Tensor room{is_real ? Format::kReal : Format::kInterleaved, operation.precision(), legs.front().shape};
  for (std::size_t i = 1; i + 1 < legs.size(); ++i) {
    for (std::size_t axis = 0; axis < room.axes.size(); ++axis)
      room.axes[axis].extent = std::max(room.axes[axis].extent, legs[i].shape[axis].extent);
  }
  return room.packed();
}

// Nothing may be rounded to 16 bits between passes.
bool can_hold(const Tensor& tensor, const Tensor& room) {
  return tensor.encoding == Encoding::kNative &&
         (tensor.format == Format::kReal) == (room.format == Format::kReal) &&
         std::ranges::equal(tensor.axes, room.axes, std::greater_equal(), &Axis::extent, &Axis::extent);
}

View in_shape(View view, const std::vector<Axis>& shape) {
  for (std::size_t axis = 0; axis < shape.size(); ++axis) {
    const std::ptrdiff_t stride = view.tensor.axes[axis].stride;
    view.tensor.axes[axis] = shape[axis];
    view.tensor.axes[axis].stride = stride;
  }
  return view;
}

}  // namespace

Lines AxisPass::lines(Direction direction) const {
  Lines lines{1, 1, from.tensor.precision, direction, interleave_of(*this, from), interleave_of(*this, to)};
  for (const std::size_t axis : axes) lines.length *= (to.is_real() ? to : from).tensor.axes[axis].points();
  for (const std::size_t axis : line_axes) lines.count *= from.tensor.axes[axis].extent;
  return lines;
}

Addressing AxisPass::addressing(const View& view) const {
  Addressing addressing{.offset = view.tensor.offset};
  for (const std::size_t axis : axes) addressing.index_axes.push_back(view.tensor.axes[axis]);
  for (const std::size_t axis : line_axes) addressing.line_axes.push_back(view.tensor.axes[axis]);
  return addressing;
}

bool may_go_together(const Operation& operation, std::size_t together) {
  if (operation.axes.size() < together) return false;
  const std::vector<std::size_t> axes(operation.axes.begin(),
                                      operation.axes.begin() + static_cast<std::ptrdiff_t>(together));
  const auto ascends = [&](const Tensor& tensor) {
    return std::ranges::adjacent_find(axes, std::greater_equal(), [&](std::size_t axis) {
             return tensor.axes[axis].step();
           }) == axes.end();
  };
  const Lines lines = make_pass(axes, input_of(operation), output_of(operation)).lines(Direction::kForward);
  return std::ranges::all_of(axes, [&](std::size_t axis) { return operation.length(axis) > 1; }) &&
         lines.input_interleave == 1 && lines.output_interleave == 1 && ascends(operation.input) &&
         ascends(operation.output);
}

AxisPasses passes_of(const Operation& operation, const Target& target, std::size_t together) {
  const View input = input_of(operation);
  const View output = output_of(operation);
  AxisPasses passes{.crosses_lines = operation.is_in_place() && !operation.rows_coincide()};
  std::vector<Leg> legs = legs_of(operation, together);
  if (legs.size() == 1 && passes.crosses_lines) legs.push_back({{operation.axes[0]}, Work::kCopy});

  // A post-callback may read the output buffer, or fill it with something else than complex values.
  const bool spares_output = is_to_real(operation) || (operation.post && !target.avoids_scratch());
  const Tensor room = room_between(operation, legs);
  View between = is_to_real(operation) ? input : output;
  between.callback.reset();
  if (passes.crosses_lines || (!operation.is_in_place() && spares_output) ||
      !can_hold(between.tensor, room)) {
    between = {Role::kScratch, room};
    if (legs.size() > 1) passes.scratch_bytes = room.end_byte();
  }

  View from = input;
  for (const Leg& leg : legs) {
    const View to = &leg == &legs.back() ? output : in_shape(between, leg.shape);
    passes.list.push_back(make_pass(leg.axes, from, to));
    passes.list.back().work = leg.work;
    from = to;
  }
  passes.list.front().is_first = passes.list.back().is_last = true;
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
