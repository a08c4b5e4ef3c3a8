#include "dct/planner.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <array>
#include <cmath>
#include <string_view>

#include "dct/line_transforms.hpp"
#include "problem/operands.hpp"
#include "runtime/build_plan.hpp"
#include "schedule/fusion.hpp"

namespace clproof::fft {
namespace {

constexpr std::array<std::string_view, 8> kKindNames{"DCT-I", "DCT-II", "DCT-III", "DCT-IV",
                                                     "DST-I", "DST-II", "DST-III", "DST-IV"};

DctKind kind_of(const DctProblem& problem, std::size_t axis) {
  return problem.kinds[problem.kinds.size() == 1 ? 0 : axis];
}

Operands operands_of(const DctProblem& problem) {
  require_valid(problem.input.format == Format::kReal && problem.output.format == Format::kReal,
                "both sides of a cosine or sine transform have the format kReal");
  Operands operands = checked_operands({problem.lengths, problem.input}, {problem.lengths, problem.output},
                                       problem.batch, problem.precision, problem.placement);
  require_valid(
      problem.kinds.size() == 1 || problem.kinds.size() == problem.lengths.size(),
      fmt::format("{} kinds were given for {} lengths", problem.kinds.size(), problem.lengths.size()));
  for (std::size_t axis = 0; axis < problem.lengths.size(); ++axis) {
    require_valid(static_cast<std::size_t>(kind_of(problem, axis)) < kKindNames.size(),
                  "a kind is no DctKind");
    require_valid(logical_length(kind_of(problem, axis), problem.lengths[axis]) > 0,
                  "DCT-I needs at least 2 points");
  }
  return operands;
}

// The other axes of the grid, those that lie closest together in `written` first.
std::vector<std::size_t> line_order(const Operand& written, std::size_t axis) {
  std::vector<std::size_t> order;
  for (std::size_t other = 0; other < written.grid.size(); ++other) {
    if (other != axis && written.grid[other].extent > 1) order.push_back(other);
  }
  std::ranges::sort(order, {}, [&](std::size_t other) { return written.grid[other].stride; });
  return order;
}

// The slowest axes that the passes along two axes have in common, and treat independently.
std::size_t shared_units(const Operand& written, std::size_t first_axis, std::size_t second_axis) {
  const std::vector<std::size_t> first = line_order(written, first_axis);
  const std::vector<std::size_t> second = line_order(written, second_axis);
  const auto end = std::mismatch(first.rbegin(), first.rend(), second.rbegin(), second.rend()).first;
  std::size_t units = 1;
  for (auto axis = first.rbegin(); axis != end; ++axis) units *= written.grid[*axis].extent;
  return units;
}

// An operand seen as lines along one axis.
struct LinesOf {
  LinesOf(const Operand& operand, std::size_t axis, const std::vector<std::size_t>& order) {
    Addressing addressing{{operand.grid[axis]}, {}, operand.offset};
    for (const std::size_t other : order) {
      addressing.line_axes.push_back(operand.grid[other]);
      count *= operand.grid[other].extent;
    }
    storage = storage_at(operand.place, addressing);
    std::size_t reach = 0;
    for (const Axis& next : addressing.line_axes) {
      if (next.stride >= operand.grid[axis].stride || (run > 1 && next.stride != reach)) break;
      run *= next.extent;
      reach = next.extent * next.stride;
    }
  }

  Storage storage;
  std::size_t count = 1;
  std::size_t run = 1;
};

}  // namespace

Recipe make_recipe(const DctProblem& problem, const Target& target) {
  const Operands operands = operands_of(problem);
  require_precision(target, problem.precision);
  Recipe recipe(describe(problem));
  operands.require_buffers(recipe, target);
  long double logical_points = 1;
  std::size_t data_bytes = problem.batch * scalar_bytes(problem.precision);
  bool was_single = false;  // whether the axis before took one kernel
  for (std::size_t axis = 0; axis < problem.lengths.size(); ++axis) {
    const std::size_t length = problem.lengths[axis];
    const DctKind kind = kind_of(problem, axis);
    const std::vector<std::size_t> order = line_order(operands.output, axis);
    const LinesOf from(axis == 0 ? operands.input : operands.output, axis, order);
    const LinesOf to(operands.output, axis, order);
    Storage ends{from.storage.load, to.storage.store};
    logical_points *= static_cast<long double>(logical_length(kind, length));
    data_bytes *= length;
    if (problem.orthonormal && axis + 1 == problem.lengths.size()) {
      ends.store = before(scaling(1 / std::sqrt(logical_points)), ends.store);
    }
    const std::size_t steps_before = recipe.steps().size();
    add_dct(recipe, target, kind,
            {length, to.count, problem.precision, Direction::kForward, from.run, to.run}, ends,
            problem.orthonormal);
    const bool is_single = recipe.steps().size() == steps_before + 1;
    if (is_single && was_single)
      fuse_last_steps(recipe, target, shared_units(operands.output, axis - 1, axis));
    was_single = is_single;
  }
  recipe.check_no_scratch(target, data_bytes);
  return recipe;
}

Plan make_plan(cl_context context, cl_device_id device, const DctProblem& problem, const Options& options) {
  return build_plan(context, device, options,
                    [&](const Target& target) { return make_recipe(problem, target); });
}

std::string describe(const DctProblem& problem) {
  std::vector<std::string_view> kinds;
  kinds.reserve(problem.kinds.size());
  for (const DctKind kind : problem.kinds) kinds.push_back(kKindNames.at(static_cast<std::size_t>(kind)));
  return fmt::format("{}{} of {} {}", problem.orthonormal ? "orthonormal " : "", fmt::join(kinds, " x "),
                     fmt::join(problem.lengths, " x "),
                     describe_data(Format::kReal, problem.precision, problem.batch, problem.placement));
}

}  // namespace clproof::fft
