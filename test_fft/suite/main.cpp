#include "checks/given_fft.hpp"
#include "cli/program.hpp"
#include "runner/suite.hpp"
#include "suite/groups.hpp"
#include "suite/trial.hpp"
#include "transform_checks/kernel_choice.hpp"
#include "transform_checks/problem_cases.hpp"

namespace clproof::fft_checks {
namespace {

constexpr const char* kExamples = R"(Examples:
  test_fft gpu
  test_fft --tier standard pairwise
  test_fft --problem r2c,f64,192x108,batch=4,out_of_place,post
  test_fft --library vkfft length
  CLFFT_REQUEST_LIB_NOMEMALLOC=1 test_fft --gtest_filter=*huge_1D* --gtest_also_run_disabled_tests)";

void add_given_problem(Registry& registry, const Settings& settings, const std::string& text,
                       const PlanChoices& choices) {
  if (!find_library(settings.option("--library")).is_own() &&
      (choices.plan_seed || !choices.decision.empty()))
    throw cli::UsageError("--decision and plan_seed are for clproof's library only");
  const auto body = [trial = Trial{given_fft(text), choices}](CaseContext& context) {
    context.findings.subject = trial_text(trial);
    check_signals(context, trial);
  };
  add_portable_and_tuned(registry, {"problem.given", body});
}

void add_usual_cases(Registry& registry, const Settings& settings) {
  find_library(settings.option("--library"));
  add_fixed_cases(registry);
  add_drawn_cases(registry);
  add_planner_cases(registry);
  add_property_cases(registry);
  add_concurrency_cases(registry);
  add_checksum_cases(registry);
  add_wide_address_cases(registry);
  add_huge_cases(registry);
}

}  // namespace
}  // namespace clproof::fft_checks

int main(int argc, char** argv) {
  using namespace clproof;
  const Suite suite{
      .name = "test_fft",
      .description = "Executes FFTs on an OpenCL device and judges them against FFTW.",
      .examples = fft_checks::kExamples,
      .options = {{"--library", "clproof|clfft|vkfft", "The library under test (default: clproof)"}},
      .register_cases = fft_checks::add_usual_cases};
  return run_suite(with_kernel_choice(with_given_problem(suite, fft_checks::add_given_problem,
                                                         fft_checks::suite_callbacks())),
                   argc, argv);
}
