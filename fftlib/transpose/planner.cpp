#include "transpose/planner.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <array>

#include "codegen/twiddles.hpp"
#include "problem/operands.hpp"
#include "runtime/build_plan.hpp"
#include "transpose/in_place.hpp"

namespace clproof::fft {
namespace {

constexpr std::size_t kLinesAllowed = 4;

// How kernels see the elements.
struct Elements {
  Scalar scalar;
  Format format;

  Element element() const { return format == Format::kReal ? Element::kReal : Element::kComplex; }
  std::size_t bytes() const { return scalar_bytes(scalar) * (format == Format::kReal ? 1 : 2); }
};

// Integers carry any bits unchanged, and need no double precision.
Elements as_bits(Precision precision, Format format) {
  if (precision == Precision::kSingle) return {Scalar::kUint, format};
  return format == Format::kReal ? Elements{Scalar::kUint, Format::kInterleaved}
                                 : Elements{Scalar::kUlong, format};
}

std::size_t allowance(const Target& target, std::size_t data_bytes, std::size_t line_bytes) {
  return std::max(no_scratch_allowance(data_bytes), target.no_scratch ? 0 : kLinesAllowed * line_bytes);
}

Recipe finished(Recipe recipe, const Target& target, std::size_t data_bytes) {
  if (recipe.steps().empty())
    recipe.add(Kernel("transpose_nothing", Scalar::kUint, 1, 1).finish("no element moves"));
  recipe.check_no_scratch(target, data_bytes);
  return recipe;
}

ValueMap twiddling(const TransposeProblem& problem, Direction direction) {
  return [direction, columns = problem.columns, size = problem.rows * problem.columns](
             Kernel& kernel, const Point& point, const Complex& value) {
    const Index row = point.index / columns;
    return value * twiddle(kernel, row * (point.index % columns), size, direction);
  };
}

// What the tables of a load stage take.
std::size_t table_bytes_of(const Load& load, Scalar scalar, std::size_t size) {
  Kernel kernel("probe", scalar, size, 1);
  load(kernel, {0, kernel.group_id()});
  Recipe recipe("");
  recipe.add(kernel.finish(""));
  return recipe.table_bytes();
}

void check_format(Format format) {
  require_valid(!is_hermitian(format), "the elements of a transpose are real, interleaved or planar");
}

Operands operands_of(const TransposeProblem& problem) {
  check_format(problem.format);
  check_callbacks(problem.pre, problem.post);
  require_valid(!problem.twiddle || problem.format != Format::kReal, "twiddles need complex elements");
  const bool in_place = problem.placement == Placement::kInPlace;
  require_valid(!in_place || problem.rows == problem.columns || problem.input.pitch <= problem.columns,
                "in place, only a square may have padded rows");
  const std::vector<std::size_t> before{problem.columns, problem.rows};
  const std::vector<std::size_t> after{problem.rows, problem.columns};
  return checked_operands({before, layout_of(problem.input, problem.columns, problem.format)},
                          {after, layout_of(problem.output, problem.rows, problem.format)}, problem.batch,
                          problem.precision, problem.placement);
}

}  // namespace

Recipe make_recipe(const TransposeProblem& problem, const Target& whole_target) {
  Operands operands = operands_of(problem);
  Recipe recipe(describe(problem));
  operands.require_buffers(recipe, whole_target);
  const Target target =
      without_local_bytes(whole_target, local_bytes_of(problem.pre) + local_bytes_of(problem.post));
  const bool computes = problem.twiddle || problem.pre || problem.post;
  if (computes) require_precision(target, problem.precision);
  const Elements elements = computes ? Elements{scalar_of(problem.precision), problem.format}
                                     : as_bits(problem.precision, problem.format);
  operands.input.place.format = operands.output.place.format = elements.format;

  const Operand& input = operands.input;
  Load load = user_load(input.place, input.by_item(), problem.pre);
  if (problem.twiddle) load = then(load, twiddling(problem, *problem.twiddle));
  const Store store = user_store(operands.output.place, operands.output.by_item(), problem.post);
  const Matrices matrices{problem.rows, problem.columns, problem.batch, elements.scalar, elements.element()};
  const std::size_t size = problem.rows * problem.columns;
  const std::size_t allowed = allowance(target, size * problem.batch * elements.bytes(),
                                        std::max(problem.rows, problem.columns) * elements.bytes());
  if (problem.placement == Placement::kOutOfPlace) {
    add_transpose(recipe, target, matrices, load, store);
  } else {
    const InPlaceData data{storage_at(input.place, input.by_item()), computes ? load : Load(),
                           computes ? store : Store()};
    add_in_place_transpose(recipe, target, matrices, data,
                           allowed - std::min(allowed, table_bytes_of(load, elements.scalar, size)));
  }
  return finished(recipe, target, size * problem.batch * elements.bytes());
}

Recipe make_recipe(const PermuteProblem& problem, const Target& target) {
  using Order = std::array<std::size_t, 3>;
  check_format(problem.format);
  require_valid(std::ranges::is_permutation(problem.order, Order{0, 1, 2}),
                "the order must hold 0, 1 and 2 once each");
  const Shape shape{{problem.lengths.begin(), problem.lengths.end()}, {.format = problem.format}};
  const Operands operands =
      checked_operands(shape, shape, problem.batch, problem.precision, Placement::kInPlace);
  Recipe recipe(describe(problem));
  operands.require_buffers(recipe, target);

  const Elements elements = as_bits(problem.precision, problem.format);
  const auto [x, y, z] = problem.lengths;
  const std::size_t count = x * y * z * problem.batch;
  const std::size_t allowed =
      allowance(target, count * elements.bytes(), std::max({x, y, z}) * elements.bytes());
  const auto transpose = [&](std::size_t rows, std::size_t columns, std::size_t run,
                             std::size_t spare_bytes) {
    const std::size_t size = rows * columns * run;
    add_transpose_of_runs(recipe, target, {rows, columns, count / size, elements.scalar, elements.element()},
                          run, storage_at({Role::kInput, elements.format}, packed_lines(size, count / size)),
                          spare_bytes);
  };
  if (problem.order == Order{1, 0, 2}) transpose(y, x, 1, allowed);
  if (problem.order == Order{0, 2, 1}) transpose(z, y, x, allowed);
  if (problem.order == Order{1, 2, 0}) transpose(z * y, x, 1, allowed);
  if (problem.order == Order{2, 0, 1}) transpose(z, y * x, 1, allowed);
  if (problem.order == Order{2, 1, 0}) {
    // The fastest two change places, and then the slowest becomes the fastest.
    transpose(y, x, 1, allowed / 2);
    transpose(z, x * y, 1, allowed / 2);
  }
  return finished(recipe, target, count * elements.bytes());
}

Plan make_plan(cl_context context, cl_device_id device, const TransposeProblem& problem,
               const Options& options) {
  return build_plan(context, device, options,
                    [&](const Target& target) { return make_recipe(problem, target); });
}

Plan make_plan(cl_context context, cl_device_id device, const PermuteProblem& problem,
               const Options& options) {
  return build_plan(context, device, options,
                    [&](const Target& target) { return make_recipe(problem, target); });
}

std::string describe(const TransposeProblem& problem) {
  return fmt::format("transpose of {} x {} {}{}{}{}", problem.rows, problem.columns,
                     describe_data(problem.format, problem.precision, problem.batch, problem.placement),
                     problem.twiddle ? ", twiddles" : "", problem.pre ? ", pre-callback" : "",
                     problem.post ? ", post-callback" : "");
}

std::string describe(const PermuteProblem& problem) {
  const auto& [x, y, z] = problem.lengths;
  return fmt::format("permutation ({}, {}, {}) of {} x {} x {} {}", problem.order[0], problem.order[1],
                     problem.order[2], x, y, z,
                     describe_data(problem.format, problem.precision, problem.batch, Placement::kInPlace));
}

}  // namespace clproof::fft
