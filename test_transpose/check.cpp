#include "check.hpp"

#include <fmt/format.h>

#include <algorithm>

#include "expectation.hpp"
#include "text/units.hpp"
#include "transform_checks/allocations.hpp"
#include "transform_checks/case_plan.hpp"
#include "transform_checks/rig.hpp"

namespace clproof::transpose_checks {
namespace {

// Executes the plan on fresh data. Returns the bytes that enqueueing it allocated.
std::size_t execute_and_judge(CaseContext& context, const Rearrangement& task, const fft::Plan& plan,
                              Rig& rig, Scratch scratch) {
  std::size_t allocated = 0;
  const auto enqueue = [&](cl_command_queue queue, const fft::Buffers& buffers, std::span<const cl_event>) {
    const std::size_t before = bytes_allocated();
    ocl::Event done = plan.enqueue(queue, buffers);
    allocated = bytes_allocated() - before;
    return done;
  };
  Findings& findings = context.findings;
  const std::uint64_t seed = context.random(std::to_string(findings.compared)).bits64();
  // The output takes the input's place on the host, which the largest matrices need.
  std::vector<std::byte> data = make_input(task, seed);
  rig.load(data);
  rig.execute({enqueue, plan}, scratch, findings);
  rig.collect(data, findings);
  judge(findings, task, seed, data, context.device.facts);
  return allocated;
}

void judge_memory(Findings& findings, const DataLayout& layout, const fft::Plan& plan, std::size_t measured,
                  bool no_scratch) {
  const std::size_t element_bytes = layout.element_bytes(layout.input) * layout.input.planes();
  const Axes& counts = layout.input.counts;
  const std::size_t lines = no_scratch ? 0 : 4 * std::max({counts[0], counts[1], counts[2]}) * element_bytes;
  const std::size_t limit = std::max({layout.dense_bytes(layout.input) / 100, std::size_t{1} << 20, lines});
  if (measured > limit) {
    findings.faults.push_back(
        fmt::format("the plan allocated {} bytes, and its limit is {}", measured, limit));
  }
  if (const std::size_t stated = plan.scratch_bytes() + plan.table_bytes(); measured != stated) {
    findings.faults.push_back(
        fmt::format("the plan allocated {} bytes, and says that it needs {}", measured, stated));
  }
  if (measured > 0) {
    findings.add_note(fmt::format("extra memory {} of at most {}", text::format_bytes(measured),
                                  text::format_bytes(limit)));
  }
}

template <class Problem>
void check_plan(CaseContext& context, const Problem& problem, const PlanChoices& choices, Demands demands,
                std::optional<fft::Direction> twiddle = {}) {
  const Rearrangement task{layout_of(problem), origins_of(problem), twiddle};
  const fft::Options options = options_for(context, choices);
  context.findings.subject = fft::describe(problem);
  if (task.computes()) demands.arithmetic = problem.precision;
  demands.may_need_scratch = demands.may_need_scratch && options.no_scratch;

  const std::size_t before = bytes_allocated();
  const fft::Plan plan = plan_for_case(context, demands, problem, options);
  const std::size_t planned = bytes_allocated() - before;
  Rig rig(context.device, task.layout);
  judge_memory(context.findings, task.layout, plan,
               planned + execute_and_judge(context, task, plan, rig, Scratch::kOfPlan), options.no_scratch);

  if (plan.scratch_bytes() > 0 && !context.findings.failed()) {
    context.progress(0.5);
    if (execute_and_judge(context, task, plan, rig, Scratch::kGuarded) > 0) {
      context.findings.faults.emplace_back("an execution with the caller's scratch allocated memory");
    }
  }
  attach_plan_to_failure(context.findings, plan);
}

}  // namespace

void check(CaseContext& context, const fft::TransposeProblem& problem, const PlanChoices& choices,
           bool may_need_scratch) {
  check_plan(context, problem, choices,
             {.callback_local_bytes = callback_local_bytes(problem), .may_need_scratch = may_need_scratch},
             problem.twiddle);
}

void check(CaseContext& context, const fft::PermuteProblem& problem, const PlanChoices& choices) {
  check_plan(context, problem, choices, {.may_need_scratch = true});
}

}  // namespace clproof::transpose_checks
