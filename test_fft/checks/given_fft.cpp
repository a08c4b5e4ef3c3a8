#include "checks/given_fft.hpp"

#include "checks/callbacks.hpp"
#include "transform_checks/given_problem.hpp"

namespace clproof::fft_checks {

fft::Problem given_fft(const std::string& text) {
  const GivenProblem given = parse_given_problem(text, "test_fft");
  fft::Problem problem = std::get<fft::Problem>(given.problem);
  if (given.pre != CallbackUse::kNone)
    problem.pre = counting_callback(CallbackKind::kPre, problem, given.pre == CallbackUse::kLocalMemory);
  if (given.post != CallbackUse::kNone)
    problem.post = counting_callback(CallbackKind::kPost, problem, given.post == CallbackUse::kLocalMemory);
  return problem;
}

}  // namespace clproof::fft_checks
