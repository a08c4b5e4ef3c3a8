#include "transform_checks/case_plan.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <atomic>
#include <memory>
#include <stdexcept>

#include "transform_checks/allocations.hpp"
#include "transform_checks/data_layout.hpp"
#include "transform_checks/given_problem.hpp"
#include "transform_checks/kernel_choice.hpp"
#include "transform_checks/plan_choices.hpp"

namespace clproof {
namespace {

bool is_excused(fft::ErrorKind refusal, const Demands& demands, const ocl::DeviceFacts& facts) {
  switch (refusal) {
    case fft::ErrorKind::kTooLarge:
      return true;
    case fft::ErrorKind::kNeedsScratch:
      return demands.may_need_scratch;
    case fft::ErrorKind::kInvalidProblem:
      return demands.forces_plan;
    case fft::ErrorKind::kUnsupported:
      return (demands.arithmetic == fft::Precision::kDouble && !facts.has_double()) || !facts.has_int64() ||
             2 * demands.callback_local_bytes > facts.local_memory_bytes;
    default:
      return false;
  }
}

void check_no_scratch_allowance(Findings& findings, const DataLayout& layout, const fft::Plan& plan) {
  constexpr std::size_t kLeastAllowance = std::size_t{1} << 20;
  const std::size_t allowed = std::max(layout.dense_bytes(layout.input) / 100, kLeastAllowance);
  if (const std::size_t taken = plan.scratch_bytes() + plan.table_bytes(); taken > allowed) {
    findings.faults.push_back(
        fmt::format("no-scratch mode allows {} bytes, and the plan takes {}", allowed, taken));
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
      const std::string& reason = plan.fallback_reason();
      context.findings.faults.push_back("the tuned kernels did not build, so portable ones ran" +
                                        (reason.empty() ? "" : ": " + reason));
    }
    return plan;
  } catch (const fft::Error& error) {
    if (is_excused(error.kind(), demands, context.device.facts)) throw SkipCase(error.what());
    throw std::runtime_error(fmt::format("the library refused a problem that it must do: {}", error.what()));
  }
}

fft::Plan plan_for_case(CaseContext& context, Demands demands, const fft::AnyProblem& problem,
                        const fft::Options& options) {
  demands.forces_plan = !options.decision.empty();
  const auto text_with = [&](std::optional<std::uint64_t> seed) {
    return problem_text(problem) + plan_words({options.schedule, options.no_scratch, seed});
  };
  // The decision is known only once its kernels are built. Until then, the seed replays it.
  const auto leave_replay = [&](const Replay& replay) {
    if (options.random_seed) context.findings.subject = replay.arguments();
    context.leave_behind({{kReplaySuffix, replay.arguments() + "\n"}});
  };
  leave_replay({text_with(options.random_seed), options.decision});
  fft::Plan plan = plan_for_case(context, demands, [&] {
    return fft::make_plan(context.device.context.get(), context.device.id, problem, options);
  });
  if (options.random_seed) leave_replay({text_with(std::nullopt), plan.decision()});
  if (options.no_scratch) {
    check_no_scratch_allowance(context.findings,
                               std::visit([](const auto& kind) { return layout_of(kind); }, problem), plan);
  }
  return plan;
}

Transform with_allocations_checked(const fft::Plan& plan) {
  const auto enqueue = [plan, has_scratch = std::make_shared<std::atomic<bool>>(false)](
                           cl_command_queue queue, const fft::Buffers& buffers,
                           std::span<const cl_event> wait_for) {
    const std::size_t before = bytes_allocated();
    ocl::Event done = plan.enqueue(queue, buffers, wait_for);
    const std::size_t taken = bytes_allocated() - before;
    const std::size_t due = buffers.scratch == nullptr ? plan.scratch_bytes() : 0;
    const bool may_reuse = due > 0 && has_scratch->exchange(true);
    if (may_reuse ? taken > due : taken != due)
      throw std::runtime_error(fmt::format("an execution allocated {} bytes, where {} were due", taken, due));
    return done;
  };
  return {enqueue, plan};
}

void attach_plan_to_failure(Findings& findings, const fft::Plan& plan) {
  if (!findings.failed()) return;
  findings.attachments.emplace("cl", fmt::format("/*\n{}\n*/\n{}", plan.describe(), plan.source()));
}

}  // namespace clproof
