#include "callbacks.hpp"
#include "cases.hpp"
#include "runner/suite.hpp"
#include "transform_checks/kernel_choice.hpp"
#include "transform_checks/problem_cases.hpp"

namespace clproof::transpose_checks {
namespace {

constexpr const char* kExamples = R"(Examples:
  test_transpose square gpu
  test_transpose --tier standard 'ratio.729x*'
  test_transpose --shape 1000x3001x2
  test_transpose --problem transpose,f32,37x101
  test_transpose --problem permute_complex,f64,8x9x10,order=2x0x1)";

void add_usual_cases_or_shape(Registry& registry, const Settings& settings) {
  if (const std::string shape = settings.option("--shape"); !shape.empty())
    return add_given_shape(registry, shape);
  add_usual_cases(registry);
}

}  // namespace
}  // namespace clproof::transpose_checks

int main(int argc, char** argv) {
  using namespace clproof;
  const Suite suite{.name = "test_transpose",
                    .description = "Checks transposes, bit for bit, and the extra memory that they take.",
                    .examples = transpose_checks::kExamples,
                    .options = {{"--shape", "ROWSxCOLUMNS[xBATCH]",
                                 "Check this shape, in place and in every type, instead of the usual cases"}},
                    .register_cases = transpose_checks::add_usual_cases_or_shape};
  return run_suite(with_kernel_choice(with_given_problem(suite, transpose_checks::add_given_problem,
                                                         transpose_checks::suite_callbacks())),
                   argc, argv);
}
