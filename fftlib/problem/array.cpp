#include "clproof/fft/array.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <array>
#include <set>
#include <utility>

#include "problem/array_layout.hpp"
#include "problem/operation.hpp"
#include "problem/rules.hpp"

namespace clproof::fft {
namespace {

bool has_product(const ArrayProblem& problem) {
  return problem.product != Product::kNone;
}

bool is_real_to_real(const ArrayProblem& problem) {
  return problem.input.format == Format::kReal && problem.output.format == Format::kReal;
}

bool is_cosine(const ArrayProblem& problem) {
  return is_real_to_real(problem) && !has_product(problem);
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
    if (has_product(problem)) {
      require_valid(!is_real_fourier(problem), "a product is complex on both sides, or real on both");
      if (is_real_to_real(problem)) return;
    }
    return check_fourier_formats(problem.input.format, problem.output.format, problem.placement);
  }
  std::vector<std::size_t> lengths;
  lengths.reserve(problem.axes.size());
  for (const std::size_t axis : problem.axes) lengths.push_back(problem.shape[axis]);
  problem.kinds = kind_for_each(problem.kinds, lengths);
  if (!problem.orthogonalize) problem.orthogonalize = problem.normalization == Normalization::kOrtho;
}

void fill_in_spectrum(ArrayProblem& problem) {
  if (!has_product(problem))
    return require_valid(problem.spectrum_strides.empty(), "only a product has a spectrum");
  require_valid(problem.normalization == Normalization::kNone, "a product takes no normalisation");
  std::vector<std::size_t>& strides = problem.spectrum_strides;
  if (strides.empty()) {
    const std::vector<std::size_t> points = points_of(problem, spectrum_format(problem));
    strides.resize(points.size());
    std::size_t stride = 1;
    for (std::size_t i = points.size(); i-- > 0;) {
      if (is_transformed(problem, i)) strides[i] = std::exchange(stride, stride * points[i]);
    }
  }
  require_one_for_each(problem, strides.size(), "strides of the spectrum");
  require_valid(!problem.adjustable.batch || strides[0] == 0, "an adjustable batch shares one spectrum");
  check_input(spectrum_of(problem));
}

void check_extras(const ArrayProblem& problem) {
  const ArrayCallbacks& callbacks = problem.callbacks;
  const auto named = [&](const std::string& name) {
    return name.empty() ? std::nullopt : std::optional(Callback{name, callbacks.source});
  };
  check_callback(named(callbacks.pre));
  check_callback(named(callbacks.post));
  const bool has_callbacks = !callbacks.pre.empty() || !callbacks.post.empty();
  require_valid(has_callbacks || callbacks == ArrayCallbacks{}, "the callbacks name no function");
  require_valid(callbacks.scalars <= kMostScalars,
                fmt::format("callbacks take at most {} scalars", kMostScalars));
  require_valid(!problem.adjustable.batch || !is_transformed(problem, 0),
                "an adjustable batch is dimension 0, which must not be among the axes");
  require_valid(!problem.adjustable.direction || !has_callbacks, "a plan with callbacks has one direction");
  require_valid(!problem.adjustable.direction || problem.input.encoding != Encoding::kInt16,
                "a plan that reads 16-bit integers has one direction, since none can write them");
}

DctKind inverse_of(DctKind kind) {
  using enum DctKind;
  return std::array{kDct1, kDct3, kDct2, kDct4, kDst1, kDst3, kDst2, kDst4}.at(
      static_cast<std::size_t>(kind));
}

std::string title_of(ArrayProblem problem) {
  const bool has_callbacks = std::exchange(problem.callbacks, {}) != ArrayCallbacks{};
  return to_text(problem) + (has_callbacks ? ", with callbacks" : "");
}

Filtering filtering_of(const ArrayProblem& full, const std::vector<std::size_t>& order) {
  const Tensor spectrum = spectrum_of(full);
  Filtering filtering{spectrum,
                      (full.product == Product::kCorrelation) == (full.direction == Direction::kForward)};
  for (std::size_t place = 0; place < order.size(); ++place)
    filtering.spectrum.axes[place] = spectrum.axes[order[place]];
  return filtering;
}

Divisor divisor_of(const ArrayProblem& problem, Direction direction) {
  const Normalization normalization = problem.normalization;
  if (has_product(problem)) return Divisor::kPoints;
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
    check_extras(full);
    fill_in_layouts(full);
    fill_in_spectrum(full);
    return full;
  });
}

std::vector<std::size_t> extents(const ArrayProblem& problem, Side side) {
  const ArrayProblem full = resolved(problem);
  return (side == Side::kInput ? full.input : full.output).extents;
}

std::size_t buffer_bytes(const ArrayProblem& problem, Side side) {
  const ArrayProblem full = resolved(problem);
  const std::size_t input = tensor_of(full, full.input).end_byte();
  const std::size_t output = tensor_of(full, full.output).end_byte();
  if (full.placement == Placement::kInPlace) return std::max(input, output);
  return side == Side::kInput ? input : output;
}

std::size_t spectrum_bytes(const ArrayProblem& problem) {
  return has_product(problem) ? spectrum_of(resolved(problem)).end_byte() : 0;
}

ArrayProblem reversed(const ArrayProblem& problem) {
  ArrayProblem other = resolved(problem);
  std::swap(other.input, other.output);
  other.direction = other.direction == Direction::kForward ? Direction::kBackward : Direction::kForward;
  return resolved(other);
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
                      .title = title_of(problem),
                      .scale = full.scale,
                      .divisor = divisor_of(full, direction),
                      .direction = direction,
                      .dimensions = std::vector<std::size_t>(full.shape.size()),
                      .callbacks = full.callbacks,
                      .adjustable = full.adjustable};

  // The solvers pack scratch with the first axis as the fastest, and join the first two into a plane. So the
  // axes go in the order of the output's memory, and those of one point last.
  std::vector<std::size_t> order = first_axes(full.shape.size());
  std::ranges::stable_sort(
      order, {}, [&](std::size_t i) { return std::pair(output.axes[i].extent == 1, output.axes[i].step()); });
  const bool has_real_axis = is_real_fourier(full) || (has_product(full) && is_real_to_real(full));
  Cosine cosine{.has_balanced_ends = full.orthogonalize.value_or(false)};
  for (std::size_t place = 0; place < order.size(); ++place) {
    operation.input.axes[place] = input.axes[order[place]];
    operation.output.axes[place] = output.axes[order[place]];
    operation.dimensions[order[place]] = place;
    const auto found = std::ranges::find(full.axes, order[place]);
    if (found == full.axes.end()) continue;
    const bool is_real_axis = has_real_axis && *found == full.axes.back();
    operation.axes.insert(is_real_axis ? operation.axes.begin() : operation.axes.end(), place);
    if (!is_cosine(full)) continue;
    const DctKind kind = full.kinds.at(found - full.axes.begin());
    cosine.kinds.push_back(direction == Direction::kForward ? kind : inverse_of(kind));
  }
  if (is_cosine(full)) operation.kind = cosine;
  if (has_product(full)) operation.kind = filtering_of(full, order);
  return operation;
}

}  // namespace clproof::fft
