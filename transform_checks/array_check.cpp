#include "transform_checks/array_check.hpp"

#include <fmt/format.h>

#include <algorithm>

#include "cli/program.hpp"
#include "clproof/ocl/buffer.hpp"
#include "clproof/ocl/checked.hpp"
#include "transform_checks/array_model.hpp"
#include "transform_checks/case_plan.hpp"
#include "transform_checks/given_problem.hpp"
#include "transform_checks/host_memory.hpp"
#include "transform_checks/reference.hpp"
#include "transform_checks/rig.hpp"

namespace clproof {
namespace {

using fft::ArrayProblem;

// Hermitian input has no symmetry here, since the result is defined for any.
template <class Real>
std::vector<Real> random_values(const Side& side, std::size_t /*item_elements*/, Random& random) {
  std::vector<Real> values(side.scalars());
  std::ranges::generate(values, [&] { return random.signed_unit<Real>(); });
  return values;
}

// One element of each transform's input is not zero.
template <class Real>
std::vector<Real> impulses(const Side& side, std::size_t item_elements, Random& random) {
  std::vector<Real> values(side.scalars());
  for (std::size_t first = 0; first < side.size(); first += item_elements) {
    const std::size_t element = first + random.below(item_elements);
    for (std::size_t part = 0; part < side.components(); ++part)
      values[element * side.components() + part] = (3 + random.signed_unit<Real>()) / 4;
  }
  return values;
}

// Executes a plan whose arguments make it do `problem`.
template <class Real>
class ArrayTrial {
 public:
  using Wide = Wider<Real>;

  ArrayTrial(CaseContext& context, const ArrayProblem& problem, std::array<double, 2> scalars)
      : context_(context),
        problem_(problem),
        model_(problem, scalars),
        rig_(context.device, model_.layout()) {}

  // A tiny problem is executed many times, and its errors are pooled.
  template <class Draw>
  void check(std::string_view label, Draw draw, const Transform& transform, Scratch scratch, Random& random) {
    Grid item = model_.layout().input;
    item.counts.resize(axes_of(problem_).size());
    const Side& all = model_.all_outputs();
    std::vector<Wide> expected;
    std::vector<Real> actual;
    const std::size_t executions = ceil_div(kLeastPointsJudged, all.size());
    for (std::size_t i = 0; i < executions; ++i) {
      std::vector<Real> input = draw(model_.layout().input, item.size(), random);
      rig_.load(model_.store(input));
      std::vector<double> spectrum(model_.spectrum_scalars());
      std::ranges::generate(spectrum, [&] { return random.signed_unit<Real>(); });
      execute(transform, spectrum, scratch);
      const std::vector<Wide> right = model_.result<Wide>({input.begin(), input.end()}, spectrum);
      std::vector<std::byte> output(model_.layout().dense_bytes(model_.layout().output));
      rig_.collect(output, context_.findings);
      const std::vector<Real> got = model_.among<Real>(right, output);
      expected.insert(expected.end(), right.begin(), right.end());
      actual.insert(actual.end(), got.begin(), got.end());
    }
    judge<Real>(context_.findings, label, rule_for(problem_, context_.device.facts), all, actual, expected);
    context_.findings.compared -= executions * (all.size() - model_.outputs().size());
    context_.progress(0.5);
  }

 private:
  void execute(Transform transform, std::span<const double> spectrum, Scratch scratch) {
    const auto constant = [&](bool is_used, std::span<const double> values) {
      if (!is_used) return ocl::Buffer();
      return ocl::create_constant_buffer(context_.device.context.get(), bytes_in(problem_.precision, values));
    };
    const std::array operands{constant(!problem_.callbacks.pre.empty(), kPreWeights),
                              constant(!problem_.callbacks.post.empty(), kPostWeights),
                              constant(!spectrum.empty(), spectrum)};
    transform.enqueue = [&, enqueue = transform.enqueue](cl_command_queue queue, fft::Buffers buffers,
                                                         std::span<const cl_event> wait_for) {
      buffers.pre_data = operands[0].get();
      buffers.post_data = operands[1].get();
      buffers.spectrum = operands[2].get();
      return enqueue(queue, buffers, wait_for);
    };
    rig_.execute(transform, scratch, context_.findings);
  }

  CaseContext& context_;
  ArrayProblem problem_;
  ArrayModel model_;
  Rig rig_;
};

fft::Direction direction_of(const ArrayProblem& problem) {
  return problem.direction.value_or(fft::is_hermitian(problem.input.format) ? fft::Direction::kBackward
                                                                            : fft::Direction::kForward);
}

// The problem that a plan of `planned` does with these arguments.
ArrayProblem executed(const ArrayProblem& planned, const fft::Arguments& arguments) {
  ArrayProblem problem = planned;
  const DataLayout layout = layout_of(planned);
  for (const auto& [own, side] :
       {std::pair(&problem.input, layout.input), {&problem.output, layout.output}}) {
    own->strides.resize(problem.shape.size());
    for (std::size_t axis = 0; axis < problem.shape.size(); ++axis)
      own->strides[side.dimensions[axis]] = static_cast<std::ptrdiff_t>(side.strides[axis]);
    own->offset = side.offset;
    if (arguments.batch && !own->extents.empty()) own->extents[0] = *arguments.batch;
  }
  problem.direction = arguments.direction.value_or(direction_of(planned));
  if (problem.direction != direction_of(planned)) std::swap(problem.input, problem.output);
  problem.shape[0] = arguments.batch.value_or(problem.shape[0]);
  problem.input.offset += arguments.input_offset;
  problem.output.offset += arguments.output_offset;
  problem.scale *= arguments.scale;
  return problem;
}

// With fewer items than planned, or with more; the first goes in the other direction.
fft::Arguments draw_arguments(const ArrayProblem& problem, bool is_longer, Random& random) {
  const fft::Adjustable& adjustable = problem.adjustable;
  fft::Arguments arguments{.scale = adjustable.scale ? -1.75 : 1};
  if (problem.callbacks.scalars != 0) arguments.scalars = {-0.5, 2};
  const bool turns = adjustable.direction && !is_longer;
  if (turns) {
    arguments.direction = direction_of(problem) == fft::Direction::kForward ? fft::Direction::kBackward
                                                                            : fft::Direction::kForward;
  }
  const std::size_t items = problem.shape[0];
  if (adjustable.batch)
    arguments.batch =
        is_longer ? 2 * items + (items + 1) / 2 : random.between(1, std::max<std::size_t>(items - 1, 1));
  if (!adjustable.offsets) return arguments;
  arguments.input_offset = 1 + 2 * random.below(20);
  arguments.output_offset = 1 + 2 * random.below(20);
  if (const DataLayout layout = layout_of(problem); layout.in_place) {
    const std::size_t from = layout.element_bytes(turns ? layout.output : layout.input);
    const std::size_t to = layout.element_bytes(turns ? layout.input : layout.output);
    const std::size_t bytes = arguments.input_offset * std::max(from, to);
    arguments.input_offset = bytes / from;
    arguments.output_offset = bytes / to;
  }
  return arguments;
}

// Not every layout has room for a longer batch. In place, one whose sides differ may be refused.
std::optional<fft::Plan> adjusted(const fft::Plan& plan, const ArrayProblem& problem,
                                  const fft::Arguments& arguments, bool is_longer) {
  try {
    require_checkable(problem);
    return plan.with(arguments);
  } catch (const cli::UsageError&) {
    if (!is_longer) throw;
  } catch (const fft::Error&) {
    const DataLayout layout = layout_of(problem);
    if (!is_longer || !layout.in_place || layout.input == layout.output) throw;
  }
  return std::nullopt;
}

template <class Real>
void check_executions(CaseContext& context, const ArrayProblem& problem, const fft::Plan& plan) {
  Random random = context.random();
  const bool has_scalars = problem.callbacks.scalars != 0;
  {
    const fft::Plan planned = has_scalars ? plan.with({.scalars = {1, 1}}) : plan;
    // The scratch of a plan with two directions is enough for either.
    const Transform transform =
        problem.adjustable.direction ? transform_of(planned) : with_allocations_checked(planned);
    ArrayTrial<Real> trial(context, problem, {1, 1});
    trial.check("random input", random_values<Real>, transform, Scratch::kGuarded, random);
    trial.check("impulses", impulses<Real>, transform, Scratch::kOfPlan, random);
  }
  for (const bool is_longer : {false, true}) {
    if (is_longer ? !problem.adjustable.batch : problem.adjustable == fft::Adjustable{} && !has_scalars)
      return;
    const fft::Arguments arguments = draw_arguments(problem, is_longer, random);
    const ArrayProblem other = executed(problem, arguments);
    const std::optional<fft::Plan> with = adjusted(plan, other, arguments, is_longer);
    if (!with) return;
    ArrayTrial<Real>(context, other, {-0.5, 2})
        .check(is_longer ? "a longer batch" : "other arguments", random_values<Real>, transform_of(*with),
               Scratch::kGuarded, random);
  }
}

}  // namespace

void check_array(CaseContext& context, const ArrayProblem& problem, const PlanChoices& choices) {
  if (const std::string library = context.settings.option("--library");
      !library.empty() && library != "clproof")
    throw SkipCase("only clproof's library is given arrays");
  context.findings.subject = problem_text(problem) + plan_words(choices);
  require_host_memory(layout_of(ArrayProblem{.shape = problem.shape, .precision = problem.precision}));
  const fft::Options options = options_for(context, choices);
  const fft::Plan plan = plan_for_case(
      context, {.arithmetic = problem.precision, .may_need_scratch = options.no_scratch}, problem, options);
  with_real_type(problem.precision,
                 [&](auto real) { check_executions<decltype(real)>(context, problem, plan); });
  attach_plan_to_failure(context.findings, plan);
}

}  // namespace clproof
