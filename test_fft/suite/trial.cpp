#include "suite/trial.hpp"

#include <algorithm>
#include <cctype>

#include "checks/given_fft.hpp"
#include "checks/lengths.hpp"
#include "transform_checks/case_plan.hpp"
#include "transform_checks/given_problem.hpp"
#include "transform_checks/kernel_choice.hpp"

namespace clproof::fft_checks {
namespace {

bool is_promised_without_scratch(fft::Problem problem) {
  if (is_real(problem)) return false;
  problem.pre.reset();
  problem.post.reset();
  problem.input.format = problem.output.format = fft::Format::kInterleaved;
  return is_plain(problem) && std::ranges::all_of(problem.lengths, is_smooth);
}

}  // namespace

Trial parse_trial(const std::string& text) {
  std::string rest = text;
  const PlanChoices choices = take_plan_words(rest);
  return {given_fft(rest), choices};
}

std::string trial_text(const Trial& trial) {
  return problem_text(trial.problem) + plan_words(trial.choices);
}

std::string variant_name(const std::string& text) {
  std::string name = text;
  std::ranges::replace_if(
      name, [](unsigned char letter) { return std::isalnum(letter) == 0; }, '_');
  return name;
}

const Library& library_of(const CaseContext& context) {
  const std::string name = context.settings.option("--library");
  const Library& library = find_library(name);
  if (!library.is_own() && is_tuned(context.name)) throw SkipCase("only clproof has tuned kernels");
  return library;
}

void require_resources(const CaseContext& context, const Trial& trial) {
  library_of(context);
  options_for(context, trial.choices);
  if (trial.problem.precision == fft::Precision::kDouble && !context.device.facts.has_double()) {
    throw SkipCase("the device has no double precision");
  }
  require_host_memory(layout_of(trial.problem));
}

Transform plan_trial(CaseContext& context, const Trial& trial, const fft::Buffers& buffers) {
  const ocl::OpenDevice& device = context.device;
  const Library& library = library_of(context);
  const fft::Options options = options_for(context, trial.choices);
  if (!library.is_own()) return library.plan({device, trial.problem, options, buffers});

  const Demands demands{
      .arithmetic = trial.problem.precision,
      .callback_local_bytes = callback_local_bytes(trial.problem),
      .may_need_scratch = options.no_scratch && !is_promised_without_scratch(trial.problem)};
  return with_allocations_checked(plan_for_case(context, demands, trial.problem, options));
}

void check_signals(CaseContext& context, const Trial& trial) {
  with_real_type(trial.problem.precision, [&](auto real) {
    auto subject = subject_of<decltype(real)>(context, trial);
    Random random = context.random();
    for (const Signal signal : {Signal::kRandom, Signal::kImpulse, Signal::kTone}) {
      context.progress(0.5);
      subject.check(signal, random, context.findings, context.threads);
    }
    if (const auto& plan = subject.transform().own) attach_plan_to_failure(context.findings, *plan);
  });
}

void add_trial(Registry& registry, const std::string& name, const std::string& text, Tiers tiers,
               Check check) {
  const auto run = [text, check](CaseContext& context) {
    context.findings.subject = text;
    check(context, parse_trial(text));
  };
  add_portable_and_tuned(registry, {name, run, tiers.portable}, tiers.tuned);
}

}  // namespace clproof::fft_checks
