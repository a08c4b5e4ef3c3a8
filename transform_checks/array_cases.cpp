#include "transform_checks/array_cases.hpp"

#include <fmt/core.h>

#include <algorithm>

#include "clproof/ocl/checked.hpp"
#include "transform_checks/case_plan.hpp"
#include "transform_checks/given_problem.hpp"
#include "transform_checks/host_memory.hpp"
#include "transform_checks/kernel_choice.hpp"
#include "transform_checks/reference.hpp"
#include "transform_checks/rig.hpp"

namespace clproof {
namespace {

constexpr std::size_t kStandardSlots = 40;
constexpr std::size_t kFullSlots = 400;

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
      values[element * side.components() + part] = 1 + random.signed_unit<Real>() / 2;
  }
  return values;
}

template <class Real>
void check_signals(CaseContext& context, const fft::ArrayProblem& problem, const Transform& transform) {
  Rig rig(context.device, layout_of(problem));
  const DataLayout& layout = rig.layout();
  Grid item = layout.input;
  item.counts.resize(axes_of(problem).size());
  Random random = context.random();
  const auto check = [&](std::string_view label, auto draw, Scratch scratch) {
    // A tiny problem is executed many times, and its errors are pooled.
    std::vector<Wider<Real>> inputs;
    std::vector<Real> outputs;
    for (std::size_t left = ceil_div(kLeastPointsJudged, layout.output.size()); left > 0; --left) {
      const std::vector<Real> input = draw(layout.input, item.size(), random);
      rig.load(std::as_bytes(std::span(input)));
      rig.execute(transform, scratch, context.findings);
      const std::vector<Real> output = rig.collect<Real>(context.findings);
      inputs.insert(inputs.end(), input.begin(), input.end());
      outputs.insert(outputs.end(), output.begin(), output.end());
    }
    judge<Real>(context.findings, label, rule_for(problem, context.device.facts), layout.output, outputs,
                array_reference(problem, std::move(inputs)));
    context.progress(0.5);
  };
  check("random input", random_values<Real>, Scratch::kGuarded);
  check("impulses", impulses<Real>, Scratch::kOfPlan);
}

void check_array(CaseContext& context, const fft::ArrayProblem& problem, const PlanChoices& choices) {
  if (const std::string library = context.settings.option("--library");
      !library.empty() && library != "clproof")
    throw SkipCase("only clproof's library is given arrays");
  context.findings.subject = fft::to_text(problem) + plan_words(choices);
  require_host_memory(layout_of(problem));
  const fft::Options options = options_for(context, choices);
  const fft::Plan plan = plan_for_case(
      context, {.arithmetic = problem.precision, .may_need_scratch = options.no_scratch}, problem, options);
  with_real_type(problem.precision, [&](auto real) {
    check_signals<decltype(real)>(context, problem, with_allocations_checked(plan));
  });
  attach_plan_to_failure(context.findings, plan);
}

void check_row(const ArrayRow& row, CaseContext& context) {
  std::string text = row.text;
  const PlanChoices choices = take_plan_words(text);
  check_array(context, std::get<fft::ArrayProblem>(parse_given_problem(text).problem), choices);
}

void check_drawn(ArrayFamily family, CaseContext& context) {
  Random random = context.random("problem");
  const fft::ArrayProblem problem = draw_array(family, std::size_t{1} << random.between(12, 18), random);
  PlanChoices choices;
  if (random.below(3) == 0) choices.plan_seed = random.bits32();
  // A device has tuned kernels only for its own schedule.
  if (!is_tuned(context.name))
    choices.schedule = random.pick(std::array{fft::Schedule::kGpu, fft::Schedule::kCpu});
  check_array(context, problem, choices);
}

}  // namespace

void add_array_cases(Registry& registry, ArrayFamily family, std::span<const ArrayRow> rows) {
  for (const ArrayRow& row : rows) {
    add_portable_and_tuned(registry,
                           {fmt::format("array.{}", row.name), std::bind_front(check_row, row), row.tier},
                           Tier::kStandard);
  }
  for (std::size_t slot = 0; slot < kFullSlots; ++slot) {
    add_portable_and_tuned(registry,
                           {fmt::format("array_random.{:03}", slot), std::bind_front(check_drawn, family),
                            slot < kStandardSlots ? Tier::kStandard : Tier::kFull});
  }
}

void add_given_array(Registry& registry, const fft::ArrayProblem& problem, const PlanChoices& choices) {
  add_portable_and_tuned(
      registry, {"problem.given", [=](CaseContext& context) { check_array(context, problem, choices); }});
}

}  // namespace clproof
