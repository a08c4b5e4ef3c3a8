#pragma once

#include <cstddef>
#include <functional>

#include "cases/case_context.hpp"
#include "clproof/fft/any_problem.hpp"
#include "transform_checks/transform.hpp"

// Planning for a case, with checks of the library's refusals and of the memory that it states.
namespace clproof {

// What a problem asks of the device. These are the only reasons for which the library may refuse it.
struct Demands {
  fft::Precision arithmetic = fft::Precision::kSingle;
  std::size_t callback_local_bytes = 0;
  bool may_need_scratch = false;  // no-scratch mode is on, and the problem is not one that it must do
  bool forces_plan = false;       // the user has given a decision, which may not suit the problem
};

std::size_t callback_local_bytes(const auto& problem) {
  return (problem.pre ? problem.pre->local_bytes : 0) + (problem.post ? problem.post->local_bytes : 0);
}

// The plan that `make` returns. Skips the case if the device cannot meet the demands or hold the data, and
// fails it on any other refusal, since a skip would hide what the library lacks. Also fails a plan that
// misstates the size of its tables, and a tuned case whose kernels did not build, which the library would
// hide by falling back.
fft::Plan plan_for_case(CaseContext& context, const Demands& demands, const std::function<fft::Plan()>& make);

// The same for a problem. In no-scratch mode, memory beyond the allowance is a fault too. The
// arguments that replay the plan are left behind for its reproducer. For a plan that is picked by chance,
// they also become the case's subject.
fft::Plan plan_for_case(CaseContext& context, Demands demands, const fft::AnyProblem& problem,
                        const fft::Options& options);

// Like transform_of(), but enqueueing throws if it allocates other than the plan states: nothing if it is
// given scratch, else exactly the scratch the first time, and at most that later.
Transform with_allocations_checked(const fft::Plan& plan);

// If the case has failed, attaches the plan's steps and kernels.
void attach_plan_to_failure(Findings& findings, const fft::Plan& plan);

}  // namespace clproof
