#include "checks/given_fft.hpp"

#include "checks/callbacks.hpp"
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

}  // namespace

fft::Problem given_fft(const std::string& text) {
  return with_callbacks(parse_given_problem(text, "test_fft"));
}

SuiteCallbacks suite_callbacks() {
  return {with_callbacks, weight_at, weight_at};
}

}  // namespace clproof::fft_checks
