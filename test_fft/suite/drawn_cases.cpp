#include <fmt/format.h>

#include "suite/features.hpp"
#include "suite/groups.hpp"
#include "transform_checks/kernel_choice.hpp"
#include "transform_checks/problem_cases.hpp"

namespace clproof::fft_checks {
namespace {

constexpr std::size_t kSmallPoints = std::size_t{1} << 15;
constexpr std::size_t kLargePoints = std::size_t{1} << 20;

struct Slots {
  std::size_t end;
  Tiers tiers;
  std::size_t most_points;
};

constexpr std::array kRandomSlots{Slots{2, kBothQuick, kSmallPoints}, Slots{6, kPortableQuick, kSmallPoints},
                                  Slots{100, kStandard, kLargePoints}, Slots{1000, kFull, kLargePoints}};

// These cases do not depend on --seed.
void add_pairwise(Registry& registry, const std::string& set, Tiers tiers, std::size_t most_points) {
  Random random(0, set);
  std::size_t slot = 0;
  for (const Choice& choice : kFeatures.pairwise(random)) {
    add_trial(registry, fmt::format("pairwise.{}_{:02}", set, slot++),
              trial_text(draw_trial(choice, most_points, random)), tiers);
  }
}

void check_random_problem(CaseContext& context, std::size_t most_points) {
  Random random = context.random("problem");
  Choice choice = kFeatures.draw(random);
  // A tuned case would be skipped on a schedule that is foreign to the device.
  if (is_tuned(context.name)) choice[kSchedule] = 0;
  const Trial trial = draw_trial(choice, most_points, random);
  context.findings.subject = trial_text(trial);
  check_signals(context, trial);
}

void check_random_plan(CaseContext& context, const PlanChoices& choices, Tier tier) {
  if (!library_of(context).is_own()) throw SkipCase("these are plans of clproof's planner");
  Random random = context.random("problem");
  const Choice choice = kFeatures.draw(random);
  const Trial trial{draw_trial(choice, tier == Tier::kQuick ? kSmallPoints : kLargePoints, random).problem,
                    choices};
  context.findings.subject = trial_text(trial);
  check_signals(context, trial);
}

}  // namespace

void add_drawn_cases(Registry& registry) {
  add_pairwise(registry, "small", kPortableQuick, kSmallPoints);
  add_pairwise(registry, "large", kStandard, kLargePoints);
  std::size_t slot = 0;
  for (const Slots& slots : kRandomSlots) {
    const auto run = [most = slots.most_points](CaseContext& context) {
      check_random_problem(context, most);
    };
    for (; slot < slots.end; ++slot) {
      add_portable_and_tuned(registry, {fmt::format("random.{:03}", slot), run, slots.tiers.portable},
                             slots.tiers.tuned);
    }
  }
  add_random_plan_cases(registry, {.quick = 4, .standard = 60, .full = 600}, check_random_plan);
}

}  // namespace clproof::fft_checks
