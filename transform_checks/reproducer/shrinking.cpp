#include "reproducer/shrinking.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <set>

#include "cases/reproducer.hpp"
#include "cli/program.hpp"
#include "reproducer/c_program.hpp"
#include "reproducer/smaller_problems.hpp"
#include "text/strings.hpp"
#include "transform_checks/plan_choices.hpp"

namespace clproof {
namespace {

// The host computes a reference in long double, and the program holds the tables as text.
constexpr std::size_t kMostScalars = std::size_t{1} << 23;
constexpr std::size_t kMostTableBytes = std::size_t{1} << 19;

struct Candidate {
  GivenProblem given;
  PlanChoices choices;
  Experiment experiment;
  ReproducerRun run;
};

class TransformShrinker {
 public:
  TransformShrinker(const CaseContext& context, const SuiteCallbacks& callbacks, std::string flaw)
      : context_(context), callbacks_(callbacks), flaw_(std::move(flaw)), time_(context.settings) {}

  // The smallest that fails. Otherwise the problem as it is, or nothing if that is too large.
  std::optional<Candidate> shrink(const GivenProblem& given, const PlanChoices& choices) {
    std::optional<Candidate> best = attempt(given, choices);
    if (best && !best->run.shows(flaw_)) return best;
    while (auto smaller = best ? find_smaller(best->given, best->choices) : find_smaller(given, choices))
      best = std::move(smaller);
    return best;
  }

  std::string replay_of(const GivenProblem& given, const PlanChoices& choices) const {
    return Replay{problem_text(with_callbacks(given)) + plan_words(choices), choices.decision}.arguments();
  }

  std::string first_wrong_step(const Candidate& failing) const {
    const auto& steps = failing.experiment.listing.steps;
    const auto words_for = [&](std::size_t number) {
      return fmt::format("the first wrong step is {} of {}, {}", number, steps.size(),
                         steps.at(number - 1).info.kernel);
    };
    if (failing.run.end != ReproducerRun::End::kWrongValue) {
      const auto launched =
          std::ranges::count_if(text::split(failing.run.output, '\n'),
                                [](const auto& line) { return line.starts_with(kStepPrefix); });
      return launched == 0 ? "it fails before its first launch"
                           : words_for(std::min<std::size_t>(launched, steps.size()));
    }
    // The host knows only the final result, so the steps that it can trust are those that a cure makes right.
    const std::string source = transform_program("", context_.device.facts, failing.experiment);
    const auto passes_with = [&](std::size_t optimised) {
      return run_reproducer(context_, source, {"", std::to_string(optimised)}).end ==
             ReproducerRun::End::kPassed;
    };
    if (!passes_with(0)) {
      return (steps.size() == 1 ? words_for(1) : "no step can be singled out") +
             "; -cl-opt-disable does not cure it";
    }
    std::size_t number = 1;
    while (number < steps.size() && passes_with(number)) ++number;
    return words_for(number) + "; -cl-opt-disable cures it";
  }

 private:
  fft::AnyProblem with_callbacks(const GivenProblem& given) const {
    return callbacks_.add_to ? callbacks_.add_to(given) : given.problem;
  }

  // Empty if the problem is invalid or too large, or if the decision does not suit it.
  std::optional<Candidate> attempt(const GivenProblem& given, const PlanChoices& choices) const try {
    require_checkable(given.problem);
    Experiment experiment{layout_of(given)};
    const DataLayout& layout = experiment.layout;
    if (std::max(layout.input.extent(), layout.output.extent()) * 2 > kMostScalars) return std::nullopt;
    experiment.listing =
        fft::list_plan(context_.device.id, with_callbacks(given), options_for(context_, choices));
    if (experiment.listing.table_bytes > kMostTableBytes || experiment.listing.steps.empty())
      return std::nullopt;
    experiment.build = Compiler(context_.device, context_.settings).prepare(experiment.listing.source);
    experiment.answer = answer_for(given, callbacks_, context_.device.facts);
    for (const auto& [buffer, bytes] : experiment.answer.constants) {
      if (bytes.size() > kMostTableBytes) return std::nullopt;
    }
    const ReproducerRun run =
        run_reproducer(context_, transform_program("", context_.device.facts, experiment));
    return Candidate{given, choices, std::move(experiment), run};
  } catch (const cli::UsageError&) {
    return std::nullopt;
  } catch (const fft::Error&) {
    return std::nullopt;
  }

  std::optional<Candidate> find_smaller(const GivenProblem& given, const PlanChoices& choices) {
    PlanChoices free = choices;
    free.decision.clear();
    for (const GivenProblem& smaller : smaller_problems(given)) {
      for (const PlanChoices& tried : {free, choices}) {
        if (!time_.is_left()) return std::nullopt;
        if (!asked_
                 .insert(fmt::format("{} {:d}{:d} {}", fft::to_text(smaller.problem),
                                     smaller.pre == CallbackUse::kNone, smaller.post == CallbackUse::kNone,
                                     tried.decision))
                 .second)
          continue;
        if (auto candidate = attempt(smaller, tried); candidate && candidate->run.shows(flaw_))
          return candidate;
      }
    }
    return std::nullopt;
  }

  const CaseContext& context_;
  const SuiteCallbacks& callbacks_;
  std::string flaw_;
  ShrinkingTime time_;
  std::set<std::string> asked_;
};

}  // namespace

void shrink_transform(CaseContext& context, const SuiteCallbacks& callbacks) {
  Findings& findings = context.findings;
  if (!findings.attachments.contains(kReplaySuffix) || findings.evidence.empty()) return;
  Replay replay = Replay::from_arguments(findings.attachments.at(kReplaySuffix));
  PlanChoices choices = take_plan_words(replay.problem);
  choices.decision = replay.decision;
  TransformShrinker shrinker(context, callbacks, findings.evidence.front().flaw);
  const std::optional<Candidate> best = shrinker.shrink(parse_given_problem(replay.problem), choices);
  if (!best)
    return findings.add_note(
        "there is no C program, since the problem is too large, and no smaller one failed");

  std::string summary = shrinker.replay_of(best->given, best->choices);
  if (best->run.shows(findings.evidence.front().flaw)) {
    summary = fmt::format("shrunk to {}; {}", summary, shrinker.first_wrong_step(*best));
    findings.reproducer_runs["c"] = summary;
  }
  findings.attachments["c"] = transform_program(
      fmt::format(
          "Found by clproof's case {}: {}.\n\n{}\n\nIt exits 1 if a result is wrong. A second argument N "
          "builds the steps after the N-th with -cl-opt-disable.",
          context.name, summary, text::trim(best->experiment.listing.description)),
      context.device.facts, best->experiment);
}

}  // namespace clproof
