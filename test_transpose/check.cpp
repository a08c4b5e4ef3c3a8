#include "check.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <functional>
#include <optional>

#include "callbacks.hpp"
#include "expectation.hpp"
#include "text/units.hpp"
#include "transform_checks/allocations.hpp"
#include "transform_checks/case_plan.hpp"

namespace clproof::transpose_checks {
namespace {

using Buffers = std::vector<StridedBuffer>;

Buffers make_buffers(const ocl::OpenDevice& device, const Rearrangement& task, const std::string& name,
                     const Grid& grid) {
  Buffers buffers;
  for (std::size_t plane = 0; plane < task.planes(); ++plane) {
    buffers.emplace_back(device, plane == 0 ? name : name + "'s imaginary parts", grid, task.element_bytes());
  }
  return buffers;
}

cl_mem plane_of(const Buffers& buffers, std::size_t plane) {
  return plane < buffers.size() ? buffers[plane].get() : nullptr;
}

// Runs the plan on fresh data. Returns the bytes that enqueueing it allocated.
std::size_t run_and_judge(CaseContext& context, const Rearrangement& task, const fft::Plan& plan,
                          cl_mem scratch) {
  const ocl::OpenDevice& device = context.device;
  Findings& findings = context.findings;
  const Buffers input = make_buffers(device, task, task.in_place ? "data" : "input", task.input);
  const Buffers output = task.in_place ? Buffers() : make_buffers(device, task, "output", task.output);
  std::optional<CallCounts> pre_calls;
  std::optional<CallCounts> post_calls;
  if (task.has_pre) pre_calls.emplace(device, End::kPre, task.input);
  if (task.has_post) post_calls.emplace(device, End::kPost, task.output);
  const std::uint64_t seed = context.random(std::to_string(findings.compared)).bits64();
  Planes planes = make_input(task, seed);
  for (std::size_t plane = 0; plane < planes.size(); ++plane) input[plane].write(planes[plane]);

  const std::size_t before = bytes_allocated();
  ocl::wait(plan.enqueue(device.queue.get(), {plane_of(input, 0), plane_of(input, 1), plane_of(output, 0),
                                              plane_of(output, 1), pre_calls ? pre_calls->get() : nullptr,
                                              post_calls ? post_calls->get() : nullptr, scratch}));
  const std::size_t allocated = bytes_allocated() - before;

  for (std::size_t plane = 0; plane < planes.size(); ++plane) {
    if (!task.in_place) input[plane].check_holds(planes[plane], findings);
    (task.in_place ? input : output)[plane].read(planes[plane], findings);
  }
  if (pre_calls) pre_calls->check(findings);
  if (post_calls) post_calls->check(findings);
  judge(findings, task, seed, planes, device.facts);
  return allocated;
}

void judge_memory(Findings& findings, const Rearrangement& task, const fft::Plan& plan, std::size_t measured,
                  bool no_scratch) {
  const std::size_t element_bytes = task.element_bytes() * task.planes();
  const auto& counts = task.input.counts;
  const std::size_t lines = no_scratch ? 0 : 4 * std::max({counts[0], counts[1], counts[2]}) * element_bytes;
  const std::size_t limit = std::max({task.input.size() * element_bytes / 100, std::size_t{1} << 20, lines});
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
void check_plan(CaseContext& context, const Problem& problem, const Rearrangement& task,
                const fft::Options& options, bool may_need_scratch, std::size_t callback_bytes = 0) {
  context.findings.subject = fft::describe(problem);
  // Moving bits takes no arithmetic.
  const Demands demands{
      .arithmetic = task.twiddle || task.has_pre || task.has_post ? task.precision : fft::Precision::kSingle,
      .callback_local_bytes = callback_bytes,
      .may_need_scratch = options.no_scratch && may_need_scratch};
  const std::size_t before = bytes_allocated();
  const fft::Plan plan = plan_for_case(context, demands, [&] {
    return fft::make_plan(context.device.context.get(), context.device.id, problem, options);
  });
  const std::size_t planned = bytes_allocated() - before;
  judge_memory(context.findings, task, plan, planned + run_and_judge(context, task, plan, nullptr),
               options.no_scratch);

  // Again with the caller's scratch, which has guards and starts as poison.
  if (plan.scratch_bytes() > 0 && !context.findings.failed()) {
    context.progress(0.5);
    const GuardedBuffer scratch(context.device, "scratch", plan.scratch_bytes());
    if (run_and_judge(context, task, plan, scratch.get()) > 0) {
      context.findings.faults.emplace_back("a run with the caller's scratch allocated memory");
    }
    scratch.check_guards(context.findings);
  }
  if (context.findings.failed()) context.findings.attachments["cl"] = plan.source();
}

}  // namespace

void check(CaseContext& context, const fft::TransposeProblem& problem, const fft::Options& options,
           bool may_need_scratch) {
  const bool in_place = problem.placement == fft::Placement::kInPlace;
  fft::MatrixLayout output = in_place ? problem.input : problem.output;
  if (in_place && problem.rows != problem.columns) output.pitch = 0;
  check_plan(context, problem,
             {.input = matrix_grid(problem.columns, problem.rows, problem.batch, problem.input),
              .output = matrix_grid(problem.rows, problem.columns, problem.batch, output),
              .precision = problem.precision,
              .format = problem.format,
              .in_place = in_place,
              .twiddle = problem.twiddle,
              .has_pre = problem.pre.has_value(),
              .has_post = problem.post.has_value()},
             options, may_need_scratch, callback_local_bytes(problem));
}

void check(CaseContext& context, const fft::PermuteProblem& problem, const fft::Options& options) {
  const auto& [lengths, order, batch, precision, format] = problem;
  check_plan(context, problem,
             {.input = strided_grid({lengths[0], lengths[1], lengths[2]}, batch),
              .output = strided_grid({lengths[order[0]], lengths[order[1]], lengths[order[2]]}, batch),
              .order = order,
              .precision = precision,
              .format = format},
             options, true);
}

}  // namespace clproof::transpose_checks
