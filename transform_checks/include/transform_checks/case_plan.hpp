#pragma once

#include <cstddef>
#include <functional>
#include <span>

#include "cases/case_context.hpp"
#include "clproof/fft/plan.hpp"
#include "clproof/fft/types.hpp"

// Planning and running for a case, without taking the library's word for anything.
namespace clproof {

// What a problem asks of the device, and so the only reasons for which the library may refuse it.
struct Demands {
  fft::Precision arithmetic = fft::Precision::kSingle;
  std::size_t callback_local_bytes = 0;
  bool may_need_scratch = false;  // no-scratch mode is on, and the problem is not one that it must do
};

std::size_t callback_local_bytes(const auto& problem) {
  return (problem.pre ? problem.pre->local_bytes : 0) + (problem.post ? problem.post->local_bytes : 0);
}

// The plan that `make` returns. Skips the case if the device cannot meet the demands or hold the data, and
// fails it on any other refusal, since a skip would hide what the library lacks. Also fails a plan that
// misstates the size of its tables, and a tuned case whose kernels did not build, which the library would
// hide by falling back.
fft::Plan plan_for_case(CaseContext& context, const Demands& demands, const std::function<fft::Plan()>& make);

// Plan::enqueue(), but throws if that allocates anything beyond the scratch that the plan states and lacks.
ocl::Event enqueue_measured(const fft::Plan& plan, cl_command_queue queue, const fft::Buffers& buffers,
                            std::span<const cl_event> wait_for = {});

}  // namespace clproof
