#include "transform_checks/plan_choices.hpp"

#include "transform_checks/given_problem.hpp"
#include "transform_checks/kernel_choice.hpp"

namespace clproof {

PlanChoices take_plan_words(std::string& text) {
  PlanChoices choices{.no_scratch = take_word(text, "no_scratch")};
  if (take_word(text, "gpu_schedule")) choices.schedule = fft::Schedule::kGpu;
  if (take_word(text, "cpu_schedule")) choices.schedule = fft::Schedule::kCpu;
  return choices;
}

std::string plan_words(const PlanChoices& choices) {
  std::string words;
  if (choices.schedule == fft::Schedule::kGpu) words += ",gpu_schedule";
  if (choices.schedule == fft::Schedule::kCpu) words += ",cpu_schedule";
  return choices.no_scratch ? words + ",no_scratch" : words;
}

fft::Options options_for(const CaseContext& context, const PlanChoices& choices) {
  fft::Options options = library_options(context, choices.schedule);
  if (choices.no_scratch) options.no_scratch = true;
  return options;
}

}  // namespace clproof
