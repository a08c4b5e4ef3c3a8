#include "clproof/fft/plan.hpp"

#include <utility>

#include "clproof/fft/any_problem.hpp"
#include "runtime/executable.hpp"

namespace clproof::fft {

Plan::Plan(std::shared_ptr<Executable> executable) : executable_(std::move(executable)) {}

ocl::Event Plan::enqueue(cl_command_queue queue, const Buffers& buffers,
                         std::span<const cl_event> wait_for) const {
  return executable_->enqueue(queue, buffers, wait_for, Executable::Events::kLast).back();
}

std::vector<ocl::Event> Plan::enqueue_steps(cl_command_queue queue, const Buffers& buffers,
                                            std::span<const cl_event> wait_for) const {
  return executable_->enqueue(queue, buffers, wait_for, Executable::Events::kAll);
}

void Plan::submit(cl_command_queue queue, const Buffers& buffers, std::span<const cl_event> wait_for) const {
  executable_->enqueue(queue, buffers, wait_for, Executable::Events::kNone);
}

const std::vector<StepInfo>& Plan::steps() const {
  return executable_->steps_;
}

std::size_t Plan::scratch_bytes() const {
  return executable_->rules_.scratch_bytes();
}

std::size_t Plan::table_bytes() const {
  return executable_->table_bytes_;
}

bool Plan::is_tuned() const {
  return executable_->tuned_;
}

std::string Plan::describe() const {
  return executable_->description_ + (is_tuned() ? "  tuned kernels\n" : "  portable kernels\n");
}

const std::string& Plan::source() const {
  return executable_->source_;
}

Plan make_plan(cl_context context, cl_device_id device, const AnyProblem& problem, const Options& options) {
  return std::visit([&](const auto& kind) { return make_plan(context, device, kind, options); }, problem);
}

}  // namespace clproof::fft
