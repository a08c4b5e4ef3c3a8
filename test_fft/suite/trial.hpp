#pragma once

#include <functional>
#include <string>

#include "cases/case_context.hpp"
#include "cases/registry.hpp"
#include "checks/subject.hpp"
#include "transform_checks/host_memory.hpp"
#include "transform_checks/peers/library.hpp"
#include "transform_checks/plan_choices.hpp"

namespace clproof::fft_checks {

// A problem, and how the library is asked to plan it.
struct Trial {
  fft::Problem problem;
  PlanChoices choices;
};

// A problem's text, which may also hold the words gpu_schedule, cpu_schedule and no_scratch.
Trial parse_trial(const std::string& text);
std::string trial_text(const Trial& trial);

// The text as the second half of a case's name.
std::string variant_name(const std::string& text);

// The library of --library. Skips a tuned case unless it is clproof.
const Library& library_of(const CaseContext& context);

// Skips the case if the library refuses. From clproof, only a refusal that its contract allows is a skip, and
// memory beyond the allowance of no-scratch mode is a fault.
Transform plan_trial(CaseContext& context, const Trial& trial, const fft::Buffers& buffers);

// Skips the case, before anything is allocated, if the trial is plainly beyond this device or host.
void require_resources(const CaseContext& context, const Trial& trial);

template <class Real>
Subject<Real> subject_of(CaseContext& context, const Trial& trial) {
  require_resources(context, trial);
  return {context.device, trial.problem,
          [&](const fft::Buffers& buffers) { return plan_trial(context, trial, buffers); }};
}

// Random input, shifted impulses and tones against FFTW.
void check_signals(CaseContext& context, const Trial& trial);

// The tiers in which NAME and NAME_tuned start.
struct Tiers {
  Tier portable;
  Tier tuned;
};
constexpr Tiers kBothQuick{Tier::kQuick, Tier::kQuick};
constexpr Tiers kPortableQuick{Tier::kQuick, Tier::kStandard};
constexpr Tiers kStandard{Tier::kStandard, Tier::kStandard};
constexpr Tiers kFull{Tier::kFull, Tier::kFull};

using Check = void (*)(CaseContext&, const Trial&);

// Adds NAME and NAME_tuned. The text is parsed only when the case runs.
void add_trial(Registry& registry, const std::string& name, const std::string& text, Tiers tiers,
               Check check = check_signals);

}  // namespace clproof::fft_checks
