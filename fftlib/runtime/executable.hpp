#pragma once

#include <array>
#include <mutex>
#include <optional>
#include <span>
#include <string>
#include <vector>

#include "clproof/fft/plan.hpp"
#include "plan/recipe.hpp"

namespace clproof::fft {

// A recipe on a device: what the copies of a Plan share.
class Executable {
 public:
  // Makes and uploads the tables. `kernels` has one for each step.
  Executable(cl_context context, const Recipe& recipe, std::vector<ocl::Kernel> kernels, bool tuned);

  enum class Events { kNone, kLast, kAll };

  // An entry for each step; those that are not `wanted` may be null.
  std::vector<ocl::Event> enqueue(cl_command_queue queue, const Buffers& buffers,
                                  std::span<const cl_event> wait_for, Events wanted);

  // That the plan holds now.
  std::size_t scratch_buffers() {
    const std::lock_guard lock(mutex_);
    return scratch_pool_.size();
  }

 private:
  friend class Plan;

  using BuffersByRole = std::array<cl_mem, kRoleCount>;

  struct Launch {
    ocl::Kernel kernel;
    std::vector<std::variant<Role, ocl::Buffer>> arguments;
  };

  // A scratch buffer and the last command that uses it.
  struct Scratch {
    ocl::Buffer buffer;
    ocl::Event last_use;
  };

  void check_buffers(const BuffersByRole& buffers) const;
  Scratch& free_scratch(cl_command_queue queue, std::span<const cl_event> wait_for);

  ocl::Context context_;
  bool tuned_;
  std::string description_;
  std::string source_;
  std::size_t table_bytes_;
  std::array<std::size_t, kRoleCount> required_bytes_{};
  std::array<std::size_t, kRoleCount> first_bytes_{};
  std::vector<StepInfo> steps_;

  std::mutex mutex_;  // a kernel's arguments belong to one enqueue at a time
  std::vector<Launch> launches_;
  std::vector<Scratch> scratch_pool_;
};

}  // namespace clproof::fft
