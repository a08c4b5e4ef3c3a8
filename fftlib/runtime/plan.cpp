#include "clproof/fft/plan.hpp"

#include <algorithm>
#include <utility>

#include "runtime/executable.hpp"

namespace clproof::fft {

Plan::Plan(std::shared_ptr<Executable> executable)
    : planned_(std::move(executable)), executable_(planned_.get()) {}

Plan::Plan(const Plan& plan, const Plan& reverse)
    : planned_(plan.planned_), reverse_(reverse.planned_), executable_(planned_.get()) {}

Plan Plan::with(const Arguments& arguments) const {
  Plan plan = *this;
  const bool turns = reverse_ && arguments.direction == reverse_->operation_->direction;
  plan.executable_ = (turns ? reverse_ : planned_).get();
  plan.adjustment_ = std::make_shared<const Adjustment>(adjust(*plan.executable_->operation_, arguments));
  return plan;
}

ocl::Event Plan::enqueue(cl_command_queue queue, const Buffers& buffers,
                         std::span<const cl_event> wait_for) const {
  return executable_->enqueue(queue, buffers, wait_for, Executable::Events::kLast, adjustment_.get()).back();
}

std::vector<ocl::Event> Plan::enqueue_steps(cl_command_queue queue, const Buffers& buffers,
                                            std::span<const cl_event> wait_for) const {
  return executable_->enqueue(queue, buffers, wait_for, Executable::Events::kAll, adjustment_.get());
}

void Plan::submit(cl_command_queue queue, const Buffers& buffers, std::span<const cl_event> wait_for) const {
  executable_->enqueue(queue, buffers, wait_for, Executable::Events::kNone, adjustment_.get());
}

const std::vector<StepInfo>& Plan::steps() const {
  return executable_->steps_;
}

std::size_t Plan::scratch_bytes() const {
  return std::max(planned_->rules_.scratch_bytes(), reverse_ ? reverse_->rules_.scratch_bytes() : 0);
}

std::size_t Plan::table_bytes() const {
  return planned_->table_bytes_ + (reverse_ ? reverse_->table_bytes_ : 0);
}

bool Plan::is_tuned() const {
  return executable_->origin_.is_tuned;
}

std::string Plan::describe() const {
  std::string text = executable_->description_ + "  decision " + decision() + "\n";
  if (fallback_reason().empty()) return text + (is_tuned() ? "  tuned kernels\n" : "  portable kernels\n");
  return text + "  portable kernels, since tuned ones failed: " + fallback_reason() + "\n";
}

const std::string& Plan::source() const {
  return executable_->source_;
}

const std::string& Plan::fallback_reason() const {
  return executable_->origin_.fallback_reason;
}

const std::string& Plan::decision() const {
  return executable_->decision_;
}

}  // namespace clproof::fft
