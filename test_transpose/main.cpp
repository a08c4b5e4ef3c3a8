#include "cases.hpp"
#include "cli/program.hpp"
#include "runner/suite.hpp"
#include "transform_checks/kernel_choice.hpp"

namespace clproof::transpose_checks {
namespace {

constexpr const char* kExamples = R"(Examples:
  test_transpose square gpu
  test_transpose --tier standard 'ratio.729x*'
  test_transpose --shape 1000x3001x2
  test_transpose --problem transpose,f32,37x101
  test_transpose --problem permute_complex,f64,8x9x10,order=2x0x1)";

void register_cases(Registry& registry, const Settings& settings) {
  const std::string shape = settings.option("--shape");
  if (settings.options.contains("--problem")) {
    if (!shape.empty()) throw cli::UsageError("--shape and --problem exclude each other");
    return add_given_problem(registry, settings.option("--problem"));
  }
  if (!shape.empty()) return add_given_shape(registry, shape);
  add_usual_cases(registry);
}

}  // namespace
}  // namespace clproof::transpose_checks

int main(int argc, char** argv) {
  return clproof::run_suite(
      clproof::with_kernel_choice(
          {.name = "test_transpose",
           .description = "Checks transposes, bit for bit, and the extra memory that they take.",
           .examples = clproof::transpose_checks::kExamples,
           .options = {{"--shape", "ROWSxCOLUMNS[xBATCH]",
                        "Check this shape, in place and in every type, instead of the usual cases"},
                       {"--problem", "TEXT", "Check this problem in place of the usual cases"}},
           .register_cases = clproof::transpose_checks::register_cases}),
      argc, argv);
}
