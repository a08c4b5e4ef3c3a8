#include "transform_checks/case_plan.hpp"

#include <fmt/core.h>

#include <stdexcept>

#include "cases/registry.hpp"
#include "transform_checks/allocations.hpp"
#include "transform_checks/kernel_choice.hpp"

namespace clproof {
namespace {

bool is_excused(fft::ErrorKind refusal, const Demands& demands, const ocl::DeviceFacts& facts) {
  switch (refusal) {
    case fft::ErrorKind::kTooLarge:
      return true;
    case fft::ErrorKind::kNeedsScratch:
      return demands.may_need_scratch;
    case fft::ErrorKind::kUnsupported:
      return (demands.arithmetic == fft::Precision::kDouble && !facts.has_double()) || !facts.has_int64() ||
             2 * demands.callback_local_bytes > facts.local_memory_bytes;
    default:
      return false;
  }
}

}  // namespace

fft::Plan plan_for_case(CaseContext& context, const Demands& demands,
                        const std::function<fft::Plan()>& make) {
  try {
    const std::size_t before = bytes_allocated();
    fft::Plan plan = make();
    if (const std::size_t taken = bytes_allocated() - before; taken != plan.table_bytes()) {
      context.findings.faults.push_back(
          fmt::format("planning allocated {} bytes, and the plan states {}", taken, plan.table_bytes()));
    }
    if (is_tuned(context.name) && !plan.is_tuned()) {
      context.findings.faults.emplace_back("the tuned kernels did not build, so portable ones ran");
    }
    return plan;
  } catch (const fft::Error& error) {
    if (is_excused(error.kind(), demands, context.device.facts)) throw SkipCase(error.what());
    throw std::runtime_error(fmt::format("the library refused a problem that it must do: {}", error.what()));
  }
}

ocl::Event enqueue_measured(const fft::Plan& plan, cl_command_queue queue, const fft::Buffers& buffers,
                            std::span<const cl_event> wait_for) {
  const std::size_t before = bytes_allocated();
  ocl::Event done = plan.enqueue(queue, buffers, wait_for);
  const std::size_t allowed = buffers.scratch == nullptr ? plan.scratch_bytes() : 0;
  if (const std::size_t taken = bytes_allocated() - before; taken > allowed) {
    throw std::runtime_error(fmt::format("a run allocated {} bytes, where {} were due", taken, allowed));
  }
  return done;
}

}  // namespace clproof
