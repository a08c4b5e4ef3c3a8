#include "clproof/fft/plan.hpp"

#include <utility>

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
