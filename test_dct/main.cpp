#include "cases.hpp"
#include "check.hpp"
#include "runner/suite.hpp"
#include "transform_checks/array_cases.hpp"
#include "transform_checks/given_problem.hpp"
#include "transform_checks/kernel_choice.hpp"
#include "transform_checks/problem_cases.hpp"

namespace clproof::dct_checks {
namespace {

constexpr const char* kExamples = R"(Examples:
  test_dct ieee1180 gpu
  test_dct --tier standard dct2 'dst*'
  test_dct --problem dct2,f64,60x7
  test_dct --problem block_dct,f32,1920x1080,backward)";

constexpr auto kArrayRows = std::to_array<ArrayRow>({
    {"middle_axis_inverse", "dct2,shape=9x40x12,axes=1,backward,norm=backward", Tier::kQuick},
    {"mixed_reversed",
     "dct1xdst3,f64,shape=6x7x10x11,axes=2x0,norm=ortho,scale=-2,out_of_place,in_strides=-770x110x-11x1,in_"
     "offset=3949",
     Tier::kQuick},
    {"callbacks_padded", "dct2,shape=5x48,axes=1,in_extents=5x31,pre,post,scale=0.25,any_batch",
     Tier::kQuick},
    {"half_2d", "dct2,shape=24x40,norm=ortho,in_type=f16,out_type=bf16,any_direction"},
    {"eight_dimensions", "dst2xdct4xdct3,shape=2x3x4x2x3x2x5x3,axes=6x1x4,norm=forward,gpu_schedule"},
    {"ortho_without_weights", "dct2,shape=64x70,axes=0,norm=ortho,orthogonalize=no"},
    {"weights_without_ortho", "dct1,shape=65x70,axes=0,orthogonalize=yes"},
    {"transposed_in_place", "dst1,shape=63x70,axes=1,out_strides=1x63"},
    {"long_reversed_columns", "dct4,shape=65536x3,axes=0,in_strides=-3x1,in_offset=196605"},
});

template <class Problem>
Case given_case(const Problem& problem, const PlanChoices& choices) {
  return {"problem.given", [=](CaseContext& context) { check(context, problem, choices); }};
}

void add_given_problem(Registry& registry, const Settings& /*settings*/, const std::string& text,
                       const PlanChoices& choices) {
  const fft::AnyProblem problem = parse_given_problem(text, "test_dct").problem;
  if (const auto* array = std::get_if<fft::ArrayProblem>(&problem))
    return add_given_array(registry, *array, choices);
  if (const auto* blocks = std::get_if<fft::BlockDctProblem>(&problem))
    return registry.add(given_case(*blocks, choices));
  add_portable_and_tuned(registry, given_case(std::get<fft::DctProblem>(problem), choices));
}

void add_usual_cases(Registry& registry, const Settings& /*settings*/) {
  add_block_cases(registry);
  add_general_cases(registry);
  add_array_cases(registry, ArrayFamily::kCosine, kArrayRows);
}

}  // namespace
}  // namespace clproof::dct_checks

int main(int argc, char** argv) {
  using namespace clproof;
  const Suite suite{
      .name = "test_dct",
      .description = "Checks the 8x8 block DCT, to IEEE 1180, and DCT and DST of types I to IV.",
      .examples = dct_checks::kExamples,
      .register_cases = dct_checks::add_usual_cases};
  return run_suite(with_kernel_choice(with_given_problem(suite, dct_checks::add_given_problem)), argc, argv);
}
