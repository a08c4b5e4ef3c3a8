#include "suite/trial.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <cctype>

#include "checks/given_problem.hpp"
#include "checks/lengths.hpp"
#include "text/strings.hpp"
#include "transform_checks/case_plan.hpp"
#include "transform_checks/kernel_choice.hpp"

namespace clproof::fft_checks {
namespace {

constexpr std::size_t kLeastAllowance = std::size_t{1} << 20;

bool is_promised_without_scratch(fft::Problem problem) {
  if (is_real(problem)) return false;
  problem.pre.reset();
  problem.post.reset();
  problem.input.format = problem.output.format = fft::Format::kInterleaved;
  return is_plain(problem) && std::ranges::all_of(problem.lengths, is_smooth);
}

void check_allowance(Findings& findings, const fft::Problem& problem, const fft::Plan& plan) {
  const std::size_t data = input_side(problem).scalars() * fft::scalar_bytes(problem.precision);
  const std::size_t allowed = std::max(data / 100, kLeastAllowance);
  if (const std::size_t taken = plan.scratch_bytes() + plan.table_bytes(); taken > allowed) {
    findings.faults.push_back(
        fmt::format("no-scratch mode allows {} bytes, and the plan takes {}", allowed, taken));
  }
}

}  // namespace

Trial parse_trial(const std::string& text) {
  Trial trial;
  std::string rest = text;
  std::ranges::replace(rest, ' ', ',');
  std::vector<std::string> words = text::split(rest, ',');
  if (std::erase(words, "gpu_schedule") != 0) trial.schedule = fft::Schedule::kGpu;
  if (std::erase(words, "cpu_schedule") != 0) trial.schedule = fft::Schedule::kCpu;
  trial.no_scratch = std::erase(words, "no_scratch") != 0;
  trial.problem = given_problem(text::join(words, ","));
  return trial;
}

std::string trial_text(const Trial& trial) {
  std::string text = problem_text(trial.problem);
  if (trial.schedule == fft::Schedule::kGpu) text += ",gpu_schedule";
  if (trial.schedule == fft::Schedule::kCpu) text += ",cpu_schedule";
  return trial.no_scratch ? text + ",no_scratch" : text;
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

fft::Options options_of(const CaseContext& context, const Trial& trial) {
  fft::Options options = library_options(context, trial.schedule);
  if (trial.no_scratch) options.no_scratch = true;
  return options;
}

void require_resources(const CaseContext& context, const Trial& trial) {
  library_of(context);
  options_of(context, trial);
  if (trial.problem.precision == fft::Precision::kDouble && !context.device.facts.has_double()) {
    throw SkipCase("the device has no double precision");
  }
  require_host_memory(trial.problem);
}

Transform plan_trial(CaseContext& context, const Trial& trial, const fft::Buffers& buffers) {
  const ocl::OpenDevice& device = context.device;
  const Library& library = library_of(context);
  const fft::Options options = options_of(context, trial);
  if (!library.is_own()) return library.plan({device, trial.problem, options, buffers});

  const Demands demands{
      .arithmetic = trial.problem.precision,
      .callback_local_bytes = callback_local_bytes(trial.problem),
      .may_need_scratch = options.no_scratch && !is_promised_without_scratch(trial.problem)};
  const fft::Plan plan = plan_for_case(context, demands, [&] {
    return fft::make_plan(device.context.get(), device.id, trial.problem, options);
  });
  if (options.no_scratch) check_allowance(context.findings, trial.problem, plan);
  return {std::bind_front(enqueue_measured, plan), plan};
}

void check_signals(CaseContext& context, const Trial& trial) {
  with_real_type(trial.problem.precision, [&](auto real) {
    auto subject = subject_of<decltype(real)>(context, trial);
    Random random = context.random();
    for (const Signal signal : {Signal::kRandom, Signal::kImpulse, Signal::kTone}) {
      context.progress(0.5);
      subject.check(signal, random, context.findings, context.threads);
    }
    if (const auto& plan = subject.transform().own; plan && context.findings.failed()) {
      context.findings.attachments.emplace("cl",
                                           fmt::format("/*\n{}\n*/\n{}", plan->describe(), plan->source()));
    }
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
