#include "solvers/rank/pass_tasks.hpp"

#include <algorithm>

#include "solvers/dct/kinds.hpp"

namespace clproof::fft {
namespace {

// A real view as complex values that are its pairs of points, where they are aligned as such.
std::optional<Storage> pairs_of(const AxisPass& pass, const View& view) {
  Addressing addressing = pass.addressing(view);
  Axis& row = addressing.index_axes[0];
  if (!view.is_real() || view.callback || row.stride != 1 || row.extent % 2 == 1 ||
      addressing.offset % 2 == 1)
    return std::nullopt;
  row = {row.extent / 2, 2};
  addressing.offset /= 2;
  for (std::vector<Axis>* axes : {&addressing.index_axes, &addressing.line_axes}) {
    for (Axis& axis : *axes) {
      if (axis.step() % 2 == 1) return std::nullopt;
      axis.stride /= 2;
    }
  }
  return storage_at({view.role, Format::kInterleaved}, addressing);
}

// Consecutive lines that belong to one batch item. No item's errors, or NaNs, may reach another.
std::size_t related_lines(const Operation& operation, const AxisPass& pass) {
  if (pass.line_axes.empty() || std::ranges::count(operation.axes, pass.line_axes[0]) == 0) return 1;
  return pass.from.tensor.axes[pass.line_axes[0]].extent;
}

// Out of place, a post-callback may keep its buffer in a form of its own.
Workspace workspace_of(const Target& target, const Operation& operation, const AxisPass& pass) {
  if (pass.to.callback && !operation.is_in_place() && !target.avoids_scratch()) return Workspace::kNone;
  if (pass.from.role == pass.to.role) return Workspace::kInput;
  return pass.to.role == Role::kScratch ? Workspace::kScratch : Workspace::kOutput;
}

Part solve_complex(Choice& choice, const Lines& lines, Workspace workspace) {
  // A small transform's scratch is well within no-scratch mode's allowance.
  if (choice.target().avoids_scratch() && workspace == Workspace::kInput &&
      lines.bytes() > no_scratch_allowance(0) / 4) {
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
Direction direction_of(const Fourier& fourier, const AxisPass& pass) {
  if (pass.from.is_real() == pass.to.is_real()) return fourier.direction;
  return pass.from.is_real() ? Direction::kForward : Direction::kBackward;
}

// For real data, the other sign of the exponent gives the conjugate spectrum.
Storage with_sign_of(const Fourier& fourier, const AxisPass& pass, const Storage& stages) {
  if (direction_of(fourier, pass) == fourier.direction) return stages;
  const ValueMap conjugate = [](Kernel&, const Point&, const Complex& value) { return conj(value); };
  if (pass.from.is_real()) return {stages.load, before(conjugate, stages.store)};
  return {then(stages.load, conjugate), stages.store};
}

}  // namespace

Part solve_pass(Choice& choice, const Operation& operation, const AxisPass& pass) {
  const auto* fourier = std::get_if<Fourier>(&operation.kind);
  const Lines lines = pass.lines(fourier != nullptr ? direction_of(*fourier, pass) : Direction::kForward);
  if (pass.only_copies) return choice.part(CopyTask{lines});
  if (fourier == nullptr)
    return choice.part(CosineTask{lines, basic_kind(kind_along(operation, pass.axes[0]))});
  if (pass.axes.size() == 2)
    return choice.part(PlaneTask{lines, operation.length(pass.axes[0]), pass.from.is_real()});
  if (pass.from.is_real() || pass.to.is_real())
    return choice.part(RealTask{lines, related_lines(operation, pass)});
  return solve_complex(choice, lines, workspace_of(choice.target(), operation, pass));
}

Ends ends_of_pass(const Target& target, const Operation& operation, const AxisPass& pass, bool is_last) {
  const ValueMap scaled = scaling(is_last ? scale_of(operation) : 1);
  Storage stages{user_load(pass.from.place(), pass.addressing(pass.from), pass.from.callback),
                 before(scaled, user_store(pass.to.place(), pass.addressing(pass.to), pass.to.callback))};
  if (const auto* cosine = std::get_if<Cosine>(&operation.kind); cosine != nullptr && !pass.only_copies) {
    const std::size_t axis = pass.axes[0];
    stages =
        as_basic_kind(kind_along(operation, axis), operation.length(axis), cosine->has_balanced_ends, stages);
    return {{stages.load}, {stages.store}};
  }
  if (const auto* fourier = std::get_if<Fourier>(&operation.kind))
    stages = with_sign_of(*fourier, pass, stages);
  Ends ends{{stages.load}, {stages.store}};
  if (workspace_of(target, operation, pass) != Workspace::kNone)
    ends.workspace = storage_at(pass.to.place(), pass.addressing(pass.to));
  if (const auto pairs = pairs_of(pass, pass.from)) ends.input_pairs = pairs->load;
  if (const auto pairs = pairs_of(pass, pass.to)) ends.output_pairs = before(scaled, pairs->store);
  return ends;
}

}  // namespace clproof::fft
