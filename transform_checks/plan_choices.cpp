#include "transform_checks/plan_choices.hpp"

#include "cli/program.hpp"
#include "text/escape.hpp"
#include "text/strings.hpp"
#include "transform_checks/given_problem.hpp"
#include "transform_checks/kernel_choice.hpp"

namespace clproof {

PlanChoices take_plan_words(std::string& text) {
  PlanChoices choices{.no_scratch = take_word(text, "no_scratch")};
  if (take_word(text, "gpu_schedule")) choices.schedule = fft::Schedule::kGpu;
  if (take_word(text, "cpu_schedule")) {
    if (choices.schedule == fft::Schedule::kGpu)
      throw cli::UsageError("the problem's text names two schedules");
    choices.schedule = fft::Schedule::kCpu;
  }
  constexpr std::string_view kSeedKey = "plan_seed=";
  for (const std::string& word : text::split(text, ',')) {
    if (!word.starts_with(kSeedKey)) continue;
    if (choices.plan_seed) throw cli::UsageError("the problem's text has plan_seed= twice");
    choices.plan_seed = text::parse_number<std::uint64_t>(word.substr(kSeedKey.size()));
    if (!choices.plan_seed) throw cli::UsageError("plan_seed= in the problem's text needs a whole number");
    take_word(text, word);
  }
  return choices;
}

std::string plan_words(const PlanChoices& choices) {
  std::string words;
  if (choices.schedule == fft::Schedule::kGpu) words += ",gpu_schedule";
  if (choices.schedule == fft::Schedule::kCpu) words += ",cpu_schedule";
  if (choices.no_scratch) words += ",no_scratch";
  if (choices.plan_seed) words += ",plan_seed=" + std::to_string(*choices.plan_seed);
  return words;
}

std::string Replay::arguments() const {
  std::vector<std::string> words{"--problem", problem};
  if (!decision.empty()) words.insert(words.end(), {"--decision", decision});
  return text::shell_command(words);
}

// Neither text has a quote of its own, and a problem has no blank.
Replay Replay::from_arguments(std::string arguments) {
  std::erase(arguments, '\'');
  std::vector<std::string> words = text::words_of(text::trim(arguments));
  words.resize(std::max<std::size_t>(words.size(), 3));
  return {words[1], text::join({words.begin() + 3, words.end()}, " ")};
}

fft::Options options_for(const CaseContext& context, const PlanChoices& choices) {
  fft::Options options = library_options(context, choices.schedule);
  if (choices.no_scratch) options.no_scratch = true;
  options.random_seed = choices.plan_seed;
  options.decision = choices.decision;
  return options;
}

}  // namespace clproof
