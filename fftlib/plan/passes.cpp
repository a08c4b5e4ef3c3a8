#include "plan/passes.hpp"

#include <algorithm>
#include <cstdint>
#include <utility>

#include "clproof/ocl/checked.hpp"
#include "plan/line_planner.hpp"
#include "problem/grid.hpp"
#include "problem/overlap.hpp"

namespace clproof::fft {
namespace {

View view_of(const Problem& problem, Side side) {
  const bool is_input = side == Side::kInput;
  const Layout& layout = is_input ? problem.input : problem.output;
  const Role role = is_input || problem.placement == Placement::kInPlace ? Role::kInput : Role::kOutput;
  return {
      {role, layout.format}, grid_of(problem, side), layout.offset, is_input ? problem.pre : problem.post};
}

View plain(const View& view) {
  return {view.place, view.grid, view.offset};
}

View packed_scratch(const View& like) {
  View view{{Role::kScratch, like.place.format == Format::kReal ? Format::kReal : Format::kInterleaved},
            like.grid};
  std::size_t stride = 1;
  for (Axis& axis : view.grid) axis.stride = std::exchange(stride, checked_mul(stride, axis.extent));
  return view;
}

// Whether each row of one side lies within that row of the other, as in-place work needs.
bool rows_coincide(const View& input, const View& output, Precision precision) {
  const std::size_t from = element_bytes(input.place.format, precision);
  const std::size_t to = element_bytes(output.place.format, precision);
  if (input.offset * from != output.offset * to || may_overlap(input.grid)) return false;
  for (std::size_t axis = 0; axis < input.grid.size(); ++axis) {
    const Axis& a = input.grid[axis];
    const Axis& b = output.grid[axis];
    if (a.extent == 1 && b.extent == 1) continue;
    if (axis == 0 && from != to ? a.stride != 1 || b.stride != 1 : a.stride * from != b.stride * to)
      return false;
  }
  return true;
}

std::size_t least_stride(const View& view, const std::vector<std::size_t>& axes) {
  std::size_t least = SIZE_MAX;
  for (const std::size_t axis : axes) {
    if (view.grid[axis].extent > 1) least = std::min(least, view.grid[axis].stride);
  }
  return least;
}

// How many consecutive lines are nearer to each other than the points of one.
std::size_t run_of(const Pass& pass, const View& view) {
  const std::size_t point_stride = least_stride(view, pass.axes);
  std::size_t run = 1;
  for (const std::size_t axis : pass.line_axes) {
    if (view.grid[axis].stride >= point_stride) break;
    run *= view.grid[axis].extent;
  }
  return run;
}

Pass make_pass(PassKind kind, const std::vector<std::size_t>& axes, const View& from, const View& to) {
  Pass pass{kind, axes, from, to};
  for (std::size_t axis = 0; axis < from.grid.size(); ++axis) {
    if (from.grid[axis].extent > 1 && std::ranges::count(axes, axis) == 0) pass.line_axes.push_back(axis);
  }
  const View& columns = least_stride(from, pass.line_axes) < least_stride(from, axes) ? from : to;
  std::ranges::stable_sort(pass.line_axes, {}, [&](std::size_t axis) { return columns.grid[axis].stride; });
  return pass;
}

bool has_planes(const Problem& problem, const Target& target, const View& from, const View& to) {
  const bool from_real = from.place.format == Format::kReal;
  if (problem.lengths.size() < 2 || problem.output.format == Format::kReal ||
      (from_real && problem.lengths[0] % 2 == 1)) {
    return false;
  }
  const std::size_t width = problem.lengths[0] / (from_real ? 2 : 1);
  const std::size_t height = problem.lengths[1];
  const Lines lines = make_pass(PassKind::kComplex, {0, 1}, from, to).lines(problem);
  return width > 1 && height > 1 && lines.input_run == 1 && lines.output_run == 1 &&
         from.grid[0].stride < from.grid[1].stride && to.grid[0].stride < to.grid[1].stride &&
         suits_planes(target, {width * height, lines.count, problem.precision}, width);
}

// The real axis comes first on the way from real data and last on the way to it.
std::vector<std::vector<std::size_t>> axes_in_order(const Problem& problem, bool with_planes) {
  const bool is_real = problem.input.format == Format::kReal || problem.output.format == Format::kReal;
  std::vector<std::vector<std::size_t>> order;
  if (with_planes) order.push_back({0, 1});
  for (std::size_t axis = with_planes ? 2 : 0; axis < problem.lengths.size(); ++axis) {
    if (problem.lengths[axis] > 1 || (axis == 0 && is_real)) order.push_back({axis});
  }
  if (order.empty()) order.push_back({0});
  if (problem.output.format == Format::kReal) std::ranges::reverse(order);
  return order;
}

PassKind kind_of(const View& from, const View& to) {
  if (from.place.format == Format::kReal) return PassKind::kFromReal;
  return to.place.format == Format::kReal ? PassKind::kToReal : PassKind::kComplex;
}

}  // namespace

Lines Pass::lines(const Problem& problem) const {
  Lines lines{1, 1, problem.precision, problem.direction, run_of(*this, from), run_of(*this, to)};
  for (const std::size_t axis : axes)
    lines.length *= (kind == PassKind::kToReal ? to : from).grid[axis].extent;
  for (const std::size_t axis : line_axes) lines.count *= from.grid[axis].extent;
  return lines;
}

Addressing Pass::addressing(const View& view) const {
  Addressing addressing{.offset = view.offset};
  for (const std::size_t axis : axes) addressing.index_axes.push_back(view.grid[axis]);
  for (const std::size_t axis : line_axes) addressing.line_axes.push_back(view.grid[axis]);
  return addressing;
}

Passes passes_of(const Problem& problem, const Target& target) {
  const View input = view_of(problem, Side::kInput);
  const View output = view_of(problem, Side::kOutput);
  const bool in_place = problem.placement == Placement::kInPlace;
  const bool to_real = output.place.format == Format::kReal;
  Passes passes{.crosses_lines = in_place && !rows_coincide(input, output, problem.precision)};

  // A post-callback may read the output buffer, or fill it with something else than complex values.
  const bool spares_output = to_real || (problem.post && !target.avoids_scratch());
  const bool needs_scratch = passes.crosses_lines || (!in_place && spares_output);
  View between = plain(to_real ? input : output);
  if (needs_scratch) between = packed_scratch(between);

  const std::vector<std::vector<std::size_t>> order =
      axes_in_order(problem, has_planes(problem, target, input, output));
  View from = input;
  for (const std::vector<std::size_t>& axes : order) {
    View to = &axes == &order.back() ? output : between;
    if (order.size() == 1 && passes.crosses_lines) to = between = packed_scratch(output);
    passes.list.push_back(make_pass(kind_of(from, to), axes, from, to));
    from = to;
  }
  if (from.place.role == Role::kScratch) passes.list.push_back(make_pass(PassKind::kCopy, {0}, from, output));
  if (needs_scratch && passes.list.size() > 1) {
    const Axis& last = between.grid.back();
    passes.scratch_bytes = last.extent * last.stride * element_bytes(between.place.format, problem.precision);
  }
  return passes;
}

}  // namespace clproof::fft
