#include "solvers/rank/pass_tasks.hpp"

#include <algorithm>

#include "solvers/dct/kinds.hpp"
#include "solvers/rank/view_stages.hpp"

namespace clproof::fft {
namespace {

// Consecutive lines that belong to one batch item. No item's errors, or NaNs, may reach another.
std::size_t related_lines(const Operation& operation, const AxisPass& pass) {
  if (pass.line_axes.empty() || std::ranges::count(operation.axes, pass.line_axes[0]) == 0) return 1;
  return pass.from.tensor.axes[pass.line_axes[0]].extent;
}

// Out of place, a post-callback may keep its buffer in a form of its own.
Workspace workspace_of(const Target& target, const Operation& operation, const AxisPass& pass) {
  if (pass.to.callback && !operation.is_in_place() && !target.avoids_scratch()) return Workspace::kNone;
  const auto is_plain = [&](const View& view) {
    return view.tensor.encoding == Encoding::kNative &&
           std::ranges::none_of(pass.addressing(view).index_axes, &Axis::is_window);
  };
  if (!is_plain(pass.to)) return Workspace::kNone;
  if (pass.from.role == pass.to.role) return is_plain(pass.from) ? Workspace::kInput : Workspace::kNone;
  return pass.to.role == Role::kScratch ? Workspace::kScratch : Workspace::kOutput;
}

Part solve_complex(Choice& choice, const Lines& lines, Workspace workspace) {
  if (choice.target().avoids_scratch() && workspace == Workspace::kInput &&
      choice.target().is_short_of(lines.bytes())) {
    if (Part part = choice.part(ComplexTask{.lines = lines, .workspace = workspace, .avoids_scratch = true}))
      return part;
  }
  return choice.part(ComplexTask{lines, workspace});
}

DctKind kind_along(const Operation& operation, std::size_t axis) {
  const auto position = std::ranges::find(operation.axes, axis) - operation.axes.begin();
  return std::get<Cosine>(operation.kind).kinds.at(position);
}

DoubleDouble scale_of(const Operation& operation) {
  if (operation.divisor == Divisor::kOne) return operation.scale;
  const bool is_cosine = std::holds_alternative<Cosine>(operation.kind);
  DoubleDouble points = 1;
  for (const std::size_t axis : operation.axes) {
    const std::size_t length = operation.length(axis);
    points = points * DoubleDouble::of_integer(is_cosine ? logical_length(kind_along(operation, axis), length)
                                                         : length);
  }
  return operation.scale / (operation.divisor == Divisor::kPoints ? points : sqrt(points));
}

// The solvers take real data forward, and give it backward.
Direction direction_of(const Operation& operation, const AxisPass& pass) {
  const auto* fourier = std::get_if<Fourier>(&operation.kind);
  if (fourier == nullptr)
    return pass.work == Work::kFromSpectrum ? Direction::kBackward : Direction::kForward;
  if (pass.from.is_real() == pass.to.is_real()) return fourier->direction;
  return pass.from.is_real() ? Direction::kForward : Direction::kBackward;
}

Complex conjugate(Kernel& /*kernel*/, const Point& /*point*/, const Complex& value) {
  return conj(value);
}

// For real data, the other sign of the exponent gives the conjugate spectrum.
Storage with_sign_of(const Operation& operation, const AxisPass& pass, const Storage& stages) {
  const auto* fourier = std::get_if<Fourier>(&operation.kind);
  if (fourier == nullptr || direction_of(operation, pass) == fourier->direction) return stages;
  if (pass.from.is_real()) return {stages.load, before(conjugate, stages.store)};
  return {then(stages.load, conjugate), stages.store};
}

ValueMap final_scaling(const Operation& operation) {
  ValueMap planned = scaling(scale_of(operation));
  if (!operation.adjustable.scale) return planned;
  return [planned](Kernel& kernel, const Point& point, const Complex& value) {
    return planned(kernel, point, value) * Real(kernel, kernel.parameter(Number::kScale));
  };
}

Load spectrum_of(const Filtering& filtering, const AxisPass& pass) {
  const View view{Role::kSpectrum, filtering.spectrum};
  Load load = storage_at(view.place(), pass.addressing(view)).load;
  return filtering.conjugates ? then(load, conjugate) : load;
}

}  // namespace

Part solve_pass(Choice& choice, const Operation& operation, const AxisPass& pass) {
  const Lines lines = pass.lines(direction_of(operation, pass));
  if (pass.work == Work::kCopy) return choice.part(CopyTask{lines});
  if (pass.work == Work::kFilter) return choice.part(FilterTask{lines, pass.from.is_real()});
  if (std::holds_alternative<Cosine>(operation.kind))
    return choice.part(CosineTask{lines, basic_kind(kind_along(operation, pass.axes[0]))});
  const bool is_real = pass.from.is_real() || pass.to.is_real();
  if (pass.axes.size() > 1) {
    const std::size_t depth = pass.axes.size() == 3 ? operation.length(pass.axes[2]) : 1;
    return choice.part(PlaneTask{lines, operation.length(pass.axes[0]), is_real, depth,
                                 workspace_of(choice.target(), operation, pass)});
  }
  if (is_real) return choice.part(RealTask{lines, related_lines(operation, pass)});
  return solve_complex(choice, lines, workspace_of(choice.target(), operation, pass));
}

Ends ends_of_pass(const Target& target, const Operation& operation, const AxisPass& pass) {
  const ValueMap scaled = pass.is_last ? final_scaling(operation) : scaling(1);
  Storage stages{load_of(operation, pass), before(scaled, store_of(operation, pass))};
  const auto* cosine = std::get_if<Cosine>(&operation.kind);
  if (cosine != nullptr && pass.work != Work::kCopy) {
    const std::size_t axis = pass.axes[0];
    stages =
        as_basic_kind(kind_along(operation, axis), operation.length(axis), cosine->has_balanced_ends, stages);
    return {.input = {stages.load}, .output = {stages.store}, .stream = stream_of(operation, pass)};
  }
  stages = with_sign_of(operation, pass, stages);
  Ends ends{.input = {stages.load}, .output = {stages.store}, .stream = stream_of(operation, pass)};
  if (workspace_of(target, operation, pass) != Workspace::kNone) ends.workspace = memory_of(operation, pass);
  if (const auto pairs = pairs_of(operation, pass, pass.from)) ends.input_pairs = pairs->load;
  if (const auto pairs = pairs_of(operation, pass, pass.to)) ends.output_pairs = before(scaled, pairs->store);
  if (pass.work == Work::kFilter) ends.spectrum = spectrum_of(std::get<Filtering>(operation.kind), pass);
  return ends;
}

}  // namespace clproof::fft
