#include "problem/operation.hpp"

#include <fmt/format.h>

#include <algorithm>

#include "problem/overlap.hpp"
#include "problem/rules.hpp"

namespace clproof::fft {
namespace {

struct Shape {
  std::vector<std::size_t> extents;  // the first is the fastest
  Layout layout;
};

Shape matrix_shape(std::size_t rows, std::size_t columns, const MatrixLayout& layout, Format format) {
  require_valid(layout.pitch == 0 || layout.pitch >= columns,
                fmt::format("a pitch of {} is less than a row of {}", layout.pitch, columns));
  Shape shape{{columns, rows}, {.format = format, .distance = layout.distance, .offset = layout.offset}};
  if (layout.pitch != 0) shape.layout.strides = {1, layout.pitch};
  return shape;
}

// For the kinds of problem whose output, in place, lies just where the input does.
Operation between(const Shape& input, const Shape& output, const auto& problem, Placement placement) {
  const auto tensor = [&](Shape shape) {
    check_lengths(shape.extents, problem.batch);
    fill_in(shape.layout, shape.extents);
    return tensor_of(shape.layout, shape.extents, problem.batch, problem.precision);
  };
  const bool in_place = placement == Placement::kInPlace;
  require_valid(!in_place || output.layout == Layout{input.layout.format} || output.layout == input.layout,
                "in place, the output has no layout of its own");
  Operation operation{.input = tensor(input),
                      .output = tensor(in_place ? input : output),
                      .axes = first_axes(input.extents.size()),
                      .placement = placement,
                      .title = describe(problem)};
  check_input(operation.input);
  check_output(operation.output);
  return operation;
}

void check_elements(Format format) {
  require_valid(!is_hermitian(format), "the elements of a transpose are real, interleaved or planar");
}

// The text, up to the callbacks' sources.
std::string title_of(const Problem& problem) {
  const std::string text = to_text(problem);
  const std::size_t end = std::min(text.find(",pre="), text.find(",post="));
  return end == std::string::npos ? text : text.substr(0, end) + ", with callbacks";
}

Operation convert(const Problem& problem) {
  const Problem full = resolved(problem);
  return {Fourier{full.direction},
          tensor_of(full, Side::kInput),
          tensor_of(full, Side::kOutput),
          first_axes(full.lengths.size()),
          full.placement,
          full.pre,
          full.post,
          title_of(problem),
          full.scale,
          Divisor::kOne,
          full.direction};
}

Operation convert(const DctProblem& problem) {
  require_valid(problem.input.format == Format::kReal && problem.output.format == Format::kReal,
                "both sides of a cosine or sine transform have the format kReal");
  check_lengths(problem.lengths, problem.batch);
  const Cosine cosine{kind_for_each(problem.kinds, problem.lengths), problem.orthonormal};
  Operation operation = between({problem.lengths, problem.input}, {problem.lengths, problem.output}, problem,
                                problem.placement);
  if (problem.orthonormal) operation.divisor = Divisor::kRootOfPoints;
  operation.kind = cosine;
  operation.direction = Direction::kForward;
  return operation;
}

Operation convert(const BlockDctProblem& problem) {
  Operation operation = between(matrix_shape(problem.height, problem.width, problem.input, Format::kReal),
                                matrix_shape(problem.height, problem.width, problem.output, Format::kReal),
                                problem, problem.placement);
  operation.kind = BlockCosine{problem.direction};
  operation.direction = problem.direction;
  return operation;
}

Operation convert(const TransposeProblem& problem) {
  check_elements(problem.format);
  check_callback(problem.pre);
  check_callback(problem.post);
  require_valid(!problem.twiddle || problem.format != Format::kReal, "twiddles need complex elements");
  require_valid(problem.placement == Placement::kOutOfPlace || problem.rows == problem.columns ||
                    problem.input.pitch <= problem.columns,
                "in place, only a square may have padded rows");
  Operation operation = between(matrix_shape(problem.rows, problem.columns, problem.input, problem.format),
                                matrix_shape(problem.columns, problem.rows, problem.output, problem.format),
                                problem, problem.placement);
  operation.kind = Transposition{problem.twiddle};
  operation.pre = problem.pre;
  operation.post = problem.post;
  return operation;
}

Operation convert(const PermuteProblem& problem) {
  check_elements(problem.format);
  require_valid(std::ranges::is_permutation(problem.order, first_axes(3)),
                "the order must hold 0, 1 and 2 once each");
  const Shape shape{{problem.lengths.begin(), problem.lengths.end()}, {.format = problem.format}};
  Operation operation = between(shape, shape, problem, Placement::kInPlace);
  operation.kind = Permutation{problem.order};
  return operation;
}

Operation convert(const ArrayProblem& problem) {
  return operation_of_array(problem);
}

}  // namespace

bool Operation::only_moves() const {
  const auto* transposition = std::get_if<Transposition>(&kind);
  return std::holds_alternative<Permutation>(kind) ||
         (transposition != nullptr && !transposition->twiddle && !pre && !post);
}

bool Operation::has_passes() const {
  return std::holds_alternative<Fourier>(kind) || std::holds_alternative<Cosine>(kind) ||
         std::holds_alternative<Filtering>(kind);
}

bool Operation::rows_coincide() const {
  const auto from = static_cast<std::ptrdiff_t>(input.element_bytes());
  const auto to = static_cast<std::ptrdiff_t>(output.element_bytes());
  if (input.encoding != output.encoding || input.offset * from != output.offset * to) return false;
  // Where one side is a window, both must have room for the other's elements.
  std::vector<Axis> read = input.axes;
  std::vector<Axis> written = output.axes;
  for (std::size_t axis = 0; axis < read.size(); ++axis) {
    Axis& a = read[axis];
    Axis& b = written[axis];
    if (a.extent == 1 && b.extent == 1) continue;
    const bool changes_size = axis == axes.front() && from != to;
    if (changes_size ? a.stride != 1 || b.stride != 1 : a.stride * from != b.stride * to) return false;
    if (!changes_size) a.extent = b.extent = std::max(a.extent, b.extent);
  }
  return !may_overlap(read) && !may_overlap(written);
}

Operation operation_of(const AnyProblem& problem) {
  return refusing_overflow(
      [&] { return std::visit([](const auto& kind) { return convert(kind); }, problem); });
}

}  // namespace clproof::fft
