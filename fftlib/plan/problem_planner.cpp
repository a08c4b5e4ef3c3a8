#include "plan/problem_planner.hpp"

#include <fmt/format.h>

#include <algorithm>

#include "plan/passes.hpp"
#include "plan/real_lines.hpp"
#include "plan/real_pairs.hpp"
#include "problem/callback_reach.hpp"
#include "problem/grid.hpp"
#include "runtime/build_plan.hpp"
#include "schedule/fusion.hpp"
#include "schedule/line_kernel.hpp"
#include "transpose/in_place.hpp"

namespace clproof::fft {
namespace {

bool is_in_place(const Problem& problem) {
  return problem.placement == Placement::kInPlace;
}

Place place_of(const Problem& problem, Side side) {
  if (side == Side::kInput) return {Role::kInput, problem.input.format};
  return {is_in_place(problem) ? Role::kInput : Role::kOutput, problem.output.format};
}

// A real view as complex values that are its pairs of points, where they are aligned as such.
std::optional<Storage> pairs_of(const Pass& pass, const View& view) {
  Addressing addressing = pass.addressing(view);
  Axis& row = addressing.index_axes[0];
  if (view.callback || row.stride != 1 || row.extent % 2 == 1 || addressing.offset % 2 == 1)
    return std::nullopt;
  row = {row.extent / 2, 2};
  addressing.offset /= 2;
  for (std::vector<Axis>* axes : {&addressing.index_axes, &addressing.line_axes}) {
    for (Axis& axis : *axes) {
      if (axis.stride % 2 == 1) return std::nullopt;
      axis.stride /= 2;
    }
  }
  return storage_at({view.place.role, Format::kInterleaved}, addressing);
}

bool holds_input(const Pass& pass) {
  return pass.from.place.role == pass.to.place.role;
}

// How many consecutive odd real rows may be transformed two at a time. They belong to one batch item, so that
// no item's errors, or NaNs, reach another.
std::size_t paired_rows(const Problem& problem, const Pass& pass) {
  const Lines lines = pass.lines(problem);
  const bool is_real = pass.kind == PassKind::kFromReal || pass.kind == PassKind::kToReal;
  if (!is_real || lines.length % 2 == 0 || lines.input_run > 1 || lines.output_run > 1 ||
      pass.line_axes.empty() || pass.line_axes[0] == problem.lengths.size()) {
    return 1;
  }
  return pass.from.grid[pass.line_axes[0]].extent;
}

void add_pass(Recipe& recipe, const Target& target, const Problem& problem, const Pass& pass, double scale) {
  Lines lines = pass.lines(problem);
  const Load load = user_load(pass.from.place, pass.addressing(pass.from), pass.from.callback);
  const Store store =
      before(scaling(scale), user_store(pass.to.place, pass.addressing(pass.to), pass.to.callback));
  const std::size_t width = problem.lengths[0];
  if (const std::size_t rows = paired_rows(problem, pass); rows > 1) {
    const auto add =
        pass.kind == PassKind::kFromReal ? add_real_pairs_to_hermitian : add_hermitian_pairs_to_real;
    add(recipe, target, lines, rows, load, store);
  } else if (pass.kind == PassKind::kCopy) {
    recipe.add(
        job_step(target, lines.precision, lines.count, lines.length, lines.output_run,
                 [&](Kernel& kernel, const Point& point) { store(kernel, point, load(kernel, point)); }));
  } else if (pass.kind == PassKind::kToReal) {
    const std::optional<Storage> pairs = pairs_of(pass, pass.to);
    add_hermitian_to_real(recipe, target, lines, load, store,
                          pairs ? before(scaling(scale), pairs->store) : Store());
  } else if (pass.kind == PassKind::kFromReal) {
    const std::optional<Storage> pairs = pairs_of(pass, pass.from);
    const Load load_pairs = pairs ? pairs->load : in_pairs(load);
    if (pass.axes.size() == 1) return add_real_to_hermitian(recipe, target, lines, load, store, load_pairs);
    lines.length /= 2;
    add_planes(recipe, target, lines, width / 2, {load_pairs}, unpacking(width, problem.lengths[1], store));
  } else if (pass.axes.size() == 2) {
    add_planes(recipe, target, lines, width, {load}, {store});
  } else {
    Workspace workspace{.holds_input = holds_input(pass)};
    if (!pass.to.callback || is_in_place(problem) || target.avoids_scratch()) {
      workspace.storage = storage_at(pass.to.place, pass.addressing(pass.to));
    }
    add_fft(recipe, target, lines, {load}, {store}, workspace);
  }
}

// The slowest axes that two passes have in common, which they treat independently.
std::size_t shared_units(const Pass& a, const Pass& b) {
  std::size_t units = 1;
  for (auto i = a.line_axes.rbegin(), j = b.line_axes.rbegin();
       i != a.line_axes.rend() && j != b.line_axes.rend() && *i == *j; ++i, ++j) {
    units *= a.from.grid[*i].extent;
  }
  return units;
}

void add_passes(Recipe& recipe, const Target& target, const Problem& problem) {
  const Passes passes = passes_of(problem, target);
  const ScratchRegion between(recipe, passes.scratch_bytes);
  const Pass* single_step = nullptr;  // the pass before, if it is one kernel
  for (const Pass& pass : passes.list) {
    const std::size_t steps_before = recipe.steps().size();
    add_pass(recipe, target, problem, pass, &pass == &passes.list.back() ? problem.scale : 1);
    const bool is_single = recipe.steps().size() == steps_before + 1;
    if (is_single && single_step != nullptr && !passes.crosses_lines) {
      fuse_last_steps(recipe, target, shared_units(*single_step, pass));
    }
    single_step = is_single ? &pass : nullptr;
  }
}

// Packed complex matrices whose transposes take their places need no scratch.
bool transposes_in_place(const Problem& problem, const Target& target) {
  if (!target.avoids_scratch() || !problem.transposed || !is_in_place(problem) ||
      problem.input.format != problem.output.format) {
    return false;
  }
  Layout turned = problem.input;
  turned.strides = {1, problem.lengths[1]};
  return problem.input.strides == std::vector<std::size_t>{1, problem.lengths[0]} && problem.output == turned;
}

Problem before_transpose(Problem problem) {
  problem.transposed = false;
  problem.output = problem.input;
  problem.post.reset();
  return problem;
}

void add_transpose(Recipe& recipe, const Target& target, const Problem& problem, std::size_t spare_bytes) {
  const Place place = place_of(problem, Side::kOutput);
  const Addressing matrices{{{problem.lengths[0] * problem.lengths[1], 1}},
                            {{problem.batch, problem.input.distance}},
                            problem.input.offset};
  add_in_place_transpose(
      recipe, target, {problem.lengths[1], problem.lengths[0], problem.batch, scalar_of(problem.precision)},
      {.storage = storage_at(place, matrices), .last = user_store(place, matrices, problem.post)},
      spare_bytes);
}

// Out of place, a callback may keep its side in a form of its own, of a size that the library cannot know.
void require_buffers(Recipe& recipe, const Target& target, const Problem& problem) {
  const auto first_byte = [&](const Layout& layout) {
    return layout.offset * element_bytes(layout.format, problem.precision);
  };
  const bool own_input = problem.pre && !is_in_place(problem);
  const bool own_output = problem.post && !is_in_place(problem) && !target.avoids_scratch();
  recipe.require_buffer(place_of(problem, Side::kInput), own_input ? 1 : buffer_bytes(problem, Side::kInput),
                        first_byte(problem.input));
  recipe.require_buffer(place_of(problem, Side::kOutput),
                        own_output ? 1 : buffer_bytes(problem, Side::kOutput), first_byte(problem.output));
  recipe.check_memory(target);
}

std::size_t data_bytes(const Problem& problem) {
  const Side complex_side = problem.input.format == Format::kReal ? Side::kOutput : Side::kInput;
  std::size_t bytes = complex_bytes(problem.precision);
  for (const Axis& axis : grid_of(problem, complex_side)) bytes *= axis.extent;
  return bytes;
}

// The text, up to the callbacks' sources.
std::string title_of(const Problem& problem) {
  const std::string text = to_text(problem);
  const std::size_t end = std::min(text.find(",pre="), text.find(",post="));
  return end == std::string::npos ? text : text.substr(0, end) + ", with callbacks";
}

// No-scratch mode keeps unfinished data in the buffer that a callback works on. That is safe only with one
// that keeps to its own element. Out of place it must also replace that element, or the data would stay.
bool callbacks_need_scratch(const Problem& problem) {
  if (problem.post) {
    const Reach reach = reach_of_post(*problem.post, problem.output.format, problem.precision);
    if (is_in_place(problem) ? reach == Reach::kAnywhere : reach != Reach::kAlwaysOwnElement) return true;
  }
  return problem.pre && is_in_place(problem) &&
         reach_of_pre(*problem.pre, problem.input.format, problem.precision) == Reach::kAnywhere;
}

constexpr std::string_view kCallbackAdvice =
    "; a callback works without scratch only if it uses its buffer as '((global T*)buffer)[off]' alone, and "
    "out of place always stores there";

Target target_for(const Problem& problem, Target target) {
  require_precision(target, problem.precision);
  target.callbacks_need_scratch = callbacks_need_scratch(problem);
  return without_local_bytes(target, local_bytes_of(problem.pre) + local_bytes_of(problem.post));
}

std::string route_of(const Target& target, const Problem& problem, const Pass& pass) {
  if (pass.kind == PassKind::kCopy) return "copy";
  if (pass.axes.size() == 2) return "plane";
  const Lines lines = pass.lines(problem);
  if (pass.kind == PassKind::kComplex) return route_of(target, lines, holds_input(pass));
  if (const std::size_t rows = paired_rows(problem, pass); rows > 1)
    return route_of(target, lines_of_pairs(lines, rows), false, true);
  const Direction direction = pass.kind == PassKind::kToReal ? Direction::kBackward : Direction::kForward;
  return route_of(target, complex_lines(lines, direction), false, lines.length % 2 == 0);
}

}  // namespace

Recipe make_recipe(const Problem& problem, const Target& target) {
  const Problem full = resolved(problem);
  const Target usable = target_for(full, target);
  Recipe recipe(title_of(problem));
  require_buffers(recipe, usable, full);

  const std::size_t allowance = no_scratch_allowance(data_bytes(full));
  if (transposes_in_place(full, usable)) {
    add_passes(recipe, usable, before_transpose(full));
    add_transpose(recipe, usable, full, allowance - std::min(allowance, recipe.table_bytes()));
  } else {
    add_passes(recipe, usable, full);
  }
  recipe.check_no_scratch(target, data_bytes(full), usable.callbacks_need_scratch ? kCallbackAdvice : "");
  recipe.check_fits(target);
  return recipe;
}

std::string outline(const Target& target, const Problem& problem) {
  const Problem full = resolved(problem);
  const Target usable = target_for(full, target);
  if (transposes_in_place(full, usable)) return outline(usable, before_transpose(full)) + "; transpose";
  std::vector<std::string> routes;
  for (const Pass& pass : passes_of(full, usable).list) routes.push_back(route_of(usable, full, pass));
  return fmt::format("{}", fmt::join(routes, "; "));
}

std::string outline(cl_device_id device, const Problem& problem, const Options& options) {
  return outline(read_target(device, options), problem);
}

Plan make_plan(cl_context context, cl_device_id device, const Problem& problem, const Options& options) {
  return build_plan(context, device, options,
                    [&](const Target& target) { return make_recipe(problem, target); });
}

}  // namespace clproof::fft
