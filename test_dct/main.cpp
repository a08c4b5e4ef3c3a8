#include "cases.hpp"
#include "check.hpp"
#include "runner/suite.hpp"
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

template <class Problem>
Case given_case(const Problem& problem, const PlanChoices& choices) {
  return {"problem.given", [=](CaseContext& context) { check(context, problem, choices); }};
}

void add_given_problem(Registry& registry, const Settings& /*settings*/, const std::string& text,
                       const PlanChoices& choices) {
  const fft::AnyProblem problem = parse_given_problem(text, "test_dct").problem;
  if (const auto* blocks = std::get_if<fft::BlockDctProblem>(&problem))
    return registry.add(given_case(*blocks, choices));
  add_portable_and_tuned(registry, given_case(std::get<fft::DctProblem>(problem), choices));
}

void add_usual_cases(Registry& registry, const Settings& /*settings*/) {
  add_block_cases(registry);
  add_general_cases(registry);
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
