#pragma once

#include <mutex>
#include <span>
#include <string>
#include <vector>

#include "clproof/fft/plan.hpp"
#include "codegen/recipe.hpp"
#include "runtime/buffer_pool.hpp"
#include "runtime/buffer_rules.hpp"
#include "runtime/slice.hpp"

namespace clproof::fft {

struct KernelOrigin {
  bool is_tuned = false;
  std::string fallback_reason;
};

// A recipe on a device: what the copies of a Plan share.
class Executable {
 public:
  // Makes and uploads the tables. `kernels` has one for each step.
  Executable(cl_context context, cl_device_id device, const Recipe& recipe, std::vector<ocl::Kernel> kernels,
             KernelOrigin origin, const Options& options);

  enum class Events { kNone, kLast, kAll };

  // An entry for each step; those that are not `wanted` may be null. The last one ends the execution.
  std::vector<ocl::Event> enqueue(cl_command_queue queue, const Buffers& buffers,
                                  std::span<const cl_event> wait_for, Events wanted,
                                  const Adjustment* adjustment = nullptr);

  // That the plan holds now.
  std::size_t scratch_buffers() {
    const std::lock_guard lock(mutex_);
    return pools_.at(static_cast<std::size_t>(Role::kScratch)).size();
  }

 private:
  friend class Plan;

  struct Launch {
    ocl::Kernel kernel;
    std::vector<std::variant<Role, ocl::Buffer, Number>> arguments;

    void set_arguments(const ByRole<cl_mem>& buffers, const Slice& slice) const;
  };

  ocl::Context context_;
  std::shared_ptr<const Operation> operation_;
  Adjustment as_planned_;
  KernelOrigin origin_;
  std::string decision_;
  std::string description_;
  std::string source_;
  std::size_t table_bytes_;
  BufferRules rules_;
  std::vector<StepInfo> steps_;

  std::mutex mutex_;  // a kernel's arguments belong to one enqueue at a time
  std::vector<Launch> launches_;
  ByRole<BufferPool> pools_;
};

}  // namespace clproof::fft
