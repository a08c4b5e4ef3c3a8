#include "device_transform.hpp"

#include "transform_checks/case_plan.hpp"

namespace clproof::dct_checks {
namespace {

Grid grid_of(const fft::BlockDctProblem& problem, const fft::MatrixLayout& layout) {
  return matrix_grid(problem.width, problem.height, problem.batch, layout);
}

Grid grid_of(const fft::DctProblem& problem, const fft::Layout& layout) {
  return strided_grid(problem.lengths, problem.batch, layout.strides, layout.distance, layout.offset);
}

}  // namespace

template <class Problem>
DeviceTransform::DeviceTransform(CaseContext& context, const Problem& problem, const fft::Options& options,
                                 const Grid& input, const Grid& output)
    : plan_(plan_for_case(
          context, {.arithmetic = problem.precision, .may_need_scratch = options.no_scratch},
          [&] { return fft::make_plan(context.device.context.get(), context.device.id, problem, options); })),
      output_grid_(output),
      input_(context.device, "input", input, fft::scalar_bytes(problem.precision)) {
  if (problem.placement == fft::Placement::kOutOfPlace) {
    output_.emplace(context.device, "output", output, fft::scalar_bytes(problem.precision));
  }
  if (plan_.scratch_bytes() > 0) scratch_.emplace(context.device, "scratch", plan_.scratch_bytes());
}

DeviceTransform::DeviceTransform(CaseContext& context, const fft::BlockDctProblem& problem,
                                 const fft::Options& options)
    : DeviceTransform(context, problem, options, grid_of(problem, problem.input),
                      grid_of(problem, problem.output)) {}

DeviceTransform::DeviceTransform(CaseContext& context, const fft::DctProblem& problem,
                                 const fft::Options& options)
    : DeviceTransform(context, problem, options, grid_of(problem, problem.input),
                      grid_of(problem, problem.output)) {}

void DeviceTransform::run_bytes(CaseContext& context, std::span<const std::byte> input,
                                std::span<std::byte> output) const {
  input_.write(input);
  if (output_) output_->poison();
  if (scratch_) scratch_->poison();
  ocl::wait(enqueue_measured(plan_, context.device.queue.get(),
                             {.input = input_.get(),
                              .output = output_ ? output_->get() : nullptr,
                              .scratch = scratch_ ? scratch_->get() : nullptr}));
  if (output_) input_.check_holds(input, context.findings);
  (output_ ? *output_ : input_).read(output, context.findings);
  if (scratch_) scratch_->check_guards(context.findings);
}

}  // namespace clproof::dct_checks
