#pragma once

#include <cstddef>
#include <memory>
#include <optional>
#include <span>
#include <string>
#include <vector>

#include "clproof/fft/error.hpp"
#include "clproof/fft/options.hpp"
#include "clproof/fft/types.hpp"
#include "clproof/ocl/handle.hpp"
#include "clproof/version.h"

namespace clproof::fft {

// The buffers of one execution. An in-place plan uses the input alone.
struct Buffers {
  cl_mem input = nullptr;
  cl_mem input_imag = nullptr;  // planar data only
  cl_mem output = nullptr;
  cl_mem output_imag = nullptr;
  cl_mem pre_data = nullptr;  // the callbacks' user data
  cl_mem post_data = nullptr;
  cl_mem scratch = nullptr;   // of Plan::scratch_bytes(); null: the plan provides it
  cl_mem spectrum = nullptr;  // of a convolution's kernel
};

// What may change without a new plan, as far as an ArrayProblem is `adjustable`.
struct Arguments {
  std::optional<Direction> direction;
  std::optional<std::size_t> batch;  // the length of dimension 0
  std::size_t input_offset = 0;      // added to the layout's; in place it moves both sides
  std::size_t output_offset = 0;
  double scale = 1;             // multiplies the problem's
  std::vector<double> scalars;  // for the callbacks
};

// One kernel launch.
struct StepInfo {
  std::string kernel;
  std::string description;
  std::size_t groups = 0;
  std::size_t group_size = 0;
  std::size_t local_bytes = 0;
};

class Executable;
struct Adjustment;

// Compiled kernels and their tables, from make_plan(). Copies share them. Any thread may enqueue a plan at
// any time, also while earlier executions are under way, and may destroy it while they are.
class Plan {
 public:
  explicit Plan(std::shared_ptr<Executable> executable);

  // One that can also go in the direction of `reverse`.
  Plan(const Plan& plan, const Plan& reverse);

  // The same kernels with these arguments, in place of any earlier ones. It calls no driver. Throws an Error
  // for what the problem does not allow.
  [[nodiscard]] Plan with(const Arguments& arguments) const;

  // Starts after `wait_for`, on any queue of the plan's context and device. The event ends the execution.
  ocl::Event enqueue(cl_command_queue queue, const Buffers& buffers,
                     std::span<const cl_event> wait_for = {}) const;

  // The same with an event for each step, for profiling.
  std::vector<ocl::Event> enqueue_steps(cl_command_queue queue, const Buffers& buffers,
                                        std::span<const cl_event> wait_for = {}) const;

  // The same without an event, which saves a microsecond or so.
  void submit(cl_command_queue queue, const Buffers& buffers, std::span<const cl_event> wait_for = {}) const;

  const std::vector<StepInfo>& steps() const;
  std::size_t scratch_bytes() const;  // for each execution that is under way
  std::size_t table_bytes() const;
  bool is_tuned() const;

  // Why the plan has portable kernels although the device has tuned ones: the error of their build. Otherwise
  // empty.
  const std::string& fallback_reason() const;

  // Every choice of the planner, as text that Options::decision takes. Its words may change between releases.
  const std::string& decision() const;

  // The steps and sizes, for people.
  std::string describe() const;

  // The OpenCL C of all kernels.
  const std::string& source() const;

 private:
  std::shared_ptr<Executable> planned_;
  std::shared_ptr<Executable> reverse_;  // may be null
  Executable* executable_;               // one of the two
  std::shared_ptr<const Adjustment> adjustment_;
};

// Whether the library knows the device well enough to have tuned kernels for it.
bool has_tuned_kernels(cl_device_id device, Schedule schedule = Schedule::kAuto);

}  // namespace clproof::fft
