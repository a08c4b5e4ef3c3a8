#include "runner/suite.hpp"
#include "suite/groups.hpp"
#include "suite/trial.hpp"
#include "transform_checks/kernel_choice.hpp"

namespace clproof::fft_checks {
namespace {

constexpr const char* kExamples = R"(Examples:
  test_fft gpu
  test_fft --tier standard pairwise
  test_fft --problem r2c,f64,192x108,batch=4,out_of_place,post
  test_fft --library vkfft length
  CLFFT_REQUEST_LIB_NOMEMALLOC=1 test_fft --gtest_filter=*huge_1D* --gtest_also_run_disabled_tests)";

void register_cases(Registry& registry, const Settings& settings) {
  find_library(settings.option("--library"));
  if (settings.options.contains("--problem")) {
    const std::string text = trial_text(parse_trial(settings.option("--problem")));
    add_trial(registry, "problem.given", text, kBothQuick);
    return;
  }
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
  return clproof::run_suite(
      clproof::with_kernel_choice(
          {.name = "test_fft",
           .description = "Runs FFTs on an OpenCL device and judges them against FFTW.",
           .examples = clproof::fft_checks::kExamples,
           .options = {{"--problem", "TEXT", "Check this problem in place of the usual cases"},
                       {"--library", "clproof|clfft|vkfft", "The library under test (default: clproof)"}},
           .register_cases = clproof::fft_checks::register_cases}),
      argc, argv);
}
