#include "transform_checks/problem_cases.hpp"

#include <fmt/format.h>

#include <utility>

#include "cli/program.hpp"
#include "reproducer/shrinking.hpp"
#include "transform_checks/kernel_choice.hpp"

namespace clproof {
namespace {

PlanChoices draw_choices(const CaseContext& context, std::size_t slot, Tier tier) {
  Random random = context.random("plan");
  PlanChoices choices{.plan_seed = random.bits32()};
  // A device has tuned kernels only for its own schedule.
  if (!is_tuned(context.name)) choices.schedule = slot % 2 == 0 ? fft::Schedule::kGpu : fft::Schedule::kCpu;
  // No-scratch mode has solvers of its own. It may refuse a problem, so the few quick cases do without it.
  choices.no_scratch = tier != Tier::kQuick && random.below(5) == 0;
  return choices;
}

// Attaches the replay of the case's last plan to its wrong values too, and keeps it from the next case.
void run_with_replay(const std::function<void(CaseContext&)>& run, CaseContext& context) {
  const auto last = std::make_shared<Attachments>();
  context.leave_behind({});
  context.leave_behind = [last, leave = context.leave_behind](const Attachments& attachments) {
    leave(*last = attachments);
  };
  run(context);
  if (context.findings.failed()) context.findings.attachments.merge(*last);
}

// The case has another plan under each seed, and a known fault must be able to cover one of them alone.
void name_the_plan(Findings& findings) {
  findings.complete_evidence(flaws::kError);
  for (Evidence& evidence : findings.evidence) {
    if (!flaws::is_incident(evidence.flaw)) evidence.overloads = {{findings.subject, 0, false}};
  }
}

}  // namespace

Suite with_given_problem(Suite suite, AddGivenProblem add_given, const SuiteCallbacks& callbacks) {
  suite.options.push_back({"--problem", "TEXT", "Check this problem in place of the usual cases"});
  suite.options.push_back({"--decision", "TEXT", "Force this plan for --problem", true});
  const auto register_own = [add_usual = suite.register_cases, add_given = std::move(add_given)](
                                Registry& registry, const Settings& settings) {
    if (!settings.options.contains("--problem")) {
      if (settings.options.contains("--decision")) throw cli::UsageError("--decision needs --problem");
      return add_usual(registry, settings);
    }
    std::string text = settings.option("--problem");
    PlanChoices choices = take_plan_words(text);
    choices.decision = settings.option("--decision");
    add_given(registry, settings, text, choices);
  };
  suite.register_cases = [=](Registry& registry, const Settings& settings) {
    Registry own;
    register_own(own, settings);
    for (Case test : own.cases()) {
      test.run = [run = test.run](CaseContext& context) { run_with_replay(run, context); };
      test.make_reproducer = [callbacks](CaseContext& context) { shrink_transform(context, callbacks); };
      registry.add(std::move(test));
    }
  };
  return suite;
}

void add_random_plan_cases(Registry& registry, const CaseCounts& counts, const CheckDrawnProblem& check) {
  for (std::size_t slot = 0; slot < counts.full; ++slot) {
    const Tier later = slot < counts.standard ? Tier::kStandard : Tier::kFull;
    const Tier tier = slot < counts.quick ? Tier::kQuick : later;
    const auto body = [=](CaseContext& context) {
      check(context, draw_choices(context, slot, tier), tier);
      name_the_plan(context.findings);
    };
    add_portable_and_tuned(registry, {fmt::format("random_plan.{:03}", slot), body, tier}, Tier::kStandard);
  }
}

}  // namespace clproof
