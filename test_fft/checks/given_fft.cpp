#include "checks/given_fft.hpp"

#include "checks/callbacks.hpp"
#include "cli/program.hpp"
#include "transform_checks/given_problem.hpp"

namespace clproof::fft_checks {

namespace {

fft::Problem with_callbacks(const GivenProblem& given) {
  fft::Problem problem = std::get<fft::Problem>(given.problem);
  if (given.pre != CallbackUse::kNone)
    problem.pre = counting_callback(CallbackKind::kPre, problem, given.pre == CallbackUse::kLocalMemory);
  if (given.post != CallbackUse::kNone)
    problem.post = counting_callback(CallbackKind::kPost, problem, given.post == CallbackUse::kLocalMemory);
  return problem;
}

// An array has its own already.
fft::AnyProblem add_callbacks(const GivenProblem& given) {
  return std::holds_alternative<fft::Problem>(given.problem) ? with_callbacks(given) : given.problem;
}

}  // namespace

fft::Problem given_fft(const std::string& text) {
  const GivenProblem given = parse_given_problem(text, "test_fft");
  if (!std::holds_alternative<fft::Problem>(given.problem))
    throw cli::UsageError("this problem has a shape, and only test_fft --problem checks those");
  return with_callbacks(given);
}

SuiteCallbacks suite_callbacks() {
  return {add_callbacks, weight_at, weight_at};
}

}  // namespace clproof::fft_checks
