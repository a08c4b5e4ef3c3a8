#include "checks/given_fft.hpp"
#include "cli/program.hpp"
#include "runner/suite.hpp"
#include "suite/groups.hpp"
#include "suite/trial.hpp"
#include "transform_checks/array_cases.hpp"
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

// Every kind in both directions, and each way for the two sides to lie in one buffer.
constexpr auto kArrayRows = std::to_array<ArrayRow>({
    {"middle_axis", "c2c,shape=7x60x11,axes=1,backward,norm=backward", Tier::kQuick},
    {"real_first_axis_backward",
     "r2c,f64,shape=18x5x3x16,axes=3x0,backward,norm=ortho,out_of_place,in_strides=-240x48x-16x1,in_offset="
     "4112",
     Tier::kQuick},
    {"to_real_forward",
     "c2r,shape=9x15x32,axes=2x1,forward,norm=forward,out_of_place,out_strides=1x-9x135,out_offset=126,gpu_"
     "schedule",
     Tier::kQuick},
    {"half_shifted", "c2c,shape=3x20x24,axes=1x2,in_type=f16,out_type=f16,out_shifted,norm=ortho",
     Tier::kQuick},
    {"linear_convolution",
     "convolve,shape=5x128,axes=1,out_of_place,in_extents=5x100,out_extents=5x100,out_starts=0x14,any_batch,"
     "any_direction,gpu_schedule",
     Tier::kQuick},
    {"audio_frames",
     "r2c,shape=9x256,axes=1,out_of_place,in_type=i16,out_type=bf16,pre,any_offsets,any_scale", Tier::kQuick},
    {"both_directions", "r2c,shape=4x12x30,axes=1x2,norm=backward,any_direction,any_batch"},
    {"padded_in_place", "c2c,shape=32x40x48,in_extents=16x20x24"},
    {"cropped_in_place", "c2r,shape=40x48,out_extents=21x30,out_shifted"},
    {"convolution_3d", "convolve,shape=24x32x40,any_direction"},
    {"correlation_2d", "correlate_complex,f64,shape=3x50x64,axes=1x2,spectrum_strides=3200x64x1,post"},
    {"long_convolution", "convolve_complex,shape=2x262144,axes=1"},
    {"long_real_convolution", "convolve,shape=300000,in_extents=200000,out_of_place"},
    {"prime_convolution", "convolve,shape=3x1009,axes=1"},
    {"long_half", "c2c,shape=2x131072,axes=1,in_type=f16,out_type=f16,norm=ortho"},
    {"eight_dimensions", "c2c,shape=2x3x4x2x3x2x5x3,axes=6x1x4,planar,scale=0.5"},
    {"eight_axes", "r2c,f64,shape=2x3x4x2x3x2x5x6,norm=forward"},
    {"reversed_in_place", "c2c,shape=70x64,axes=1,in_strides=-64x-1,in_offset=4479,out_strides=64x1"},
    {"real_plane_backward", "r2c,shape=5x32x32,axes=1x2,backward,gpu_schedule"},
    {"real_columns_in_place", "r2c,shape=50x90,axes=0"},
    {"to_real_padded", "c2r,f64,shape=12x20x21,axes=0x2,norm=backward"},
    {"long_reversed_columns", "c2c,shape=65536x3,axes=0,in_strides=-3x1,in_offset=196605,norm=ortho"},
    {"prime_columns", "c2r,shape=10007x3,axes=0,forward,out_of_place"},
    {"large_batch", "c2c,shape=6x256x16x256,axes=1x3,in_strides=-1048576x4096x256x1,in_offset=5242880"},
});

void add_given_problem(Registry& registry, const Settings& settings, const std::string& text,
                       const PlanChoices& choices) {
  if (!find_library(settings.option("--library")).is_own() &&
      (choices.plan_seed || !choices.decision.empty()))
    throw cli::UsageError("--decision and plan_seed are for clproof's library only");
  const fft::AnyProblem problem = parse_given_problem(text, "test_fft").problem;
  if (const auto* array = std::get_if<fft::ArrayProblem>(&problem))
    return add_given_array(registry, *array, choices);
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
  add_array_cases(registry, ArrayFamily::kFourier, kArrayRows);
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
