#include <fmt/core.h>

#include "suite/features.hpp"
#include "suite/groups.hpp"
#include "transform_checks/kernel_choice.hpp"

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

// The run's seed plays no part, so that these cases are the same in every run.
void add_pairwise(Registry& registry, const std::string& set, Tiers tiers, std::size_t most_points) {
  Random random(0, set);
  std::size_t slot = 0;
  for (const Choice& choice : pairwise_choices(random)) {
    add_trial(registry, fmt::format("pairwise.{}_{:02}", set, slot++),
              trial_text(draw_trial(choice, most_points, random)), tiers);
  }
}

void check_random_problem(CaseContext& context, std::size_t most_points) {
  Random random = context.random("problem");
  Choice choice = draw_choice(random);
  // A tuned case would be skipped on a schedule that is foreign to the device.
  if (is_tuned(context.name)) choice[kSchedule] = 0;
  const Trial trial = draw_trial(choice, most_points, random);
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
}

}  // namespace clproof::fft_checks
