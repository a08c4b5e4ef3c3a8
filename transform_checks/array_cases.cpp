#include "transform_checks/array_cases.hpp"

#include <fmt/format.h>

#include "transform_checks/array_check.hpp"
#include "transform_checks/given_problem.hpp"
#include "transform_checks/kernel_choice.hpp"

namespace clproof {
namespace {

constexpr std::size_t kPairwisePoints = std::size_t{1} << 16;
constexpr std::size_t kStandardSlots = 40;
constexpr std::size_t kFullSlots = 400;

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

// These cases do not depend on --seed.
void add_pairwise(Registry& registry, ArrayFamily family) {
  Random random(0, "arrays");
  std::size_t slot = 0;
  for (const array_features::Choice& choice : array_features::kTable.pairwise(random)) {
    const auto run = [=](CaseContext& context) {
      Random sizes(slot, "sizes");
      PlanChoices choices;
      if (!is_tuned(context.name))
        choices.schedule = choice[array_features::kSchedule] == 0 ? fft::Schedule::kCpu : fft::Schedule::kGpu;
      check_array(context, draw_array(family, choice, kPairwisePoints, sizes), choices);
    };
    add_portable_and_tuned(registry, {fmt::format("array_pairwise.{:02}", slot++), run, Tier::kStandard});
  }
}

}  // namespace

void add_array_cases(Registry& registry, ArrayFamily family, std::span<const ArrayRow> rows) {
  for (const ArrayRow& row : rows) {
    add_portable_and_tuned(registry,
                           {fmt::format("array.{}", row.name), std::bind_front(check_row, row), row.tier},
                           Tier::kStandard);
  }
  add_pairwise(registry, family);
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
