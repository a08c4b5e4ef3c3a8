#pragma once

#include <cstdint>
#include <optional>
#include <string>

#include "cases/case_context.hpp"
#include "clproof/fft/options.hpp"

namespace clproof {

// How a case asks the library to plan its problem.
struct PlanChoices {
  fft::Schedule schedule = fft::Schedule::kAuto;  // unless --schedule is given
  bool no_scratch = false;
  std::optional<std::uint64_t> plan_seed;  // picks the plan by chance
  std::string decision;                    // forces the plan

  bool operator==(const PlanChoices&) const = default;
};

// The suites add the words gpu_schedule, cpu_schedule, no_scratch and plan_seed=N to a problem's text. The
// first function removes them from it, and the second returns them, each after a comma.
PlanChoices take_plan_words(std::string& text);
std::string plan_words(const PlanChoices& choices);

// A plan as the arguments of a suite. A failing case has them in its attachment with this suffix.
constexpr const char* kReplaySuffix = "txt";

struct Replay {
  std::string problem;  // with the words of the choices
  std::string decision;

  std::string arguments() const;
  static Replay from_arguments(std::string arguments);
};

// library_options() with these choices.
fft::Options options_for(const CaseContext& context, const PlanChoices& choices);

}  // namespace clproof
