#include "runtime/executable.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <map>
#include <string_view>
#include <utility>

#include "clproof/ocl/buffer.hpp"
#include "clproof/ocl/checked.hpp"
#include "clproof/ocl/program.hpp"
#include "clproof/ocl/query.hpp"

namespace clproof::fft {
namespace {

constexpr std::array<std::string_view, kRoleCount> kMemberNames{
    "input", "input_imag", "output", "output_imag", "pre_data", "post_data", "scratch"};
constexpr auto kOutput = static_cast<std::size_t>(Role::kOutput);
constexpr auto kScratch = static_cast<std::size_t>(Role::kScratch);

template <class T>
T event_info(const ocl::Event& event, cl_event_info name) {
  return ocl::query<T>("clGetEventInfo", clGetEventInfo, event.get(), name);
}

bool has_ended(const ocl::Event& event) {
  return !event || event_info<cl_int>(event, CL_EVENT_COMMAND_EXECUTION_STATUS) <= CL_COMPLETE;
}

bool is_in_order(cl_command_queue queue) {
  const auto properties = ocl::query<cl_command_queue_properties>(
      "clGetCommandQueueInfo", clGetCommandQueueInfo, queue, cl_command_queue_info{CL_QUEUE_PROPERTIES});
  return (properties & CL_QUEUE_OUT_OF_ORDER_EXEC_MODE_ENABLE) == 0;
}

ocl::Event launch(cl_command_queue queue, const ocl::Kernel& kernel, const StepInfo& step,
                  std::span<const cl_event> wait_for, bool needs_event) {
  const std::size_t items = checked_mul(step.groups, step.group_size);
  cl_event event = nullptr;
  ocl::check(
      clEnqueueNDRangeKernel(queue, kernel.get(), 1, nullptr, &items, &step.group_size,
                             static_cast<cl_uint>(wait_for.size()),
                             wait_for.empty() ? nullptr : wait_for.data(), needs_event ? &event : nullptr),
      "clEnqueueNDRangeKernel");
  return ocl::Event::adopt(event);
}

[[noreturn]] void refuse(std::size_t role, const std::string& why) {
  throw Error(ErrorKind::kInvalidBuffer, fmt::format("the buffer '{}' {}", kMemberNames.at(role), why));
}

}  // namespace

Executable::Executable(cl_context context, const Recipe& recipe, std::vector<ocl::Kernel> kernels, bool tuned)
    : context_(ocl::Context::retain(context)),
      tuned_(tuned),
      description_(recipe.describe()),
      source_(recipe.source()),
      table_bytes_(recipe.table_bytes()) {
  for (std::size_t role = 0; role < kRoleCount; ++role) {
    required_bytes_.at(role) = recipe.required_bytes(static_cast<Role>(role));
    first_bytes_.at(role) = recipe.first_byte(static_cast<Role>(role));
  }
  std::map<std::string, ocl::Buffer> tables;
  for (std::size_t i = 0; i < kernels.size(); ++i) {
    const Step& step = recipe.steps()[i];
    steps_.push_back(
        {recipe.kernel_name(i), step.description, step.groups, step.group_size, step.local_bytes});
    Launch& launch = launches_.emplace_back(Launch{std::move(kernels[i])});
    for (const Argument& argument : step.arguments) {
      if (const auto* table = std::get_if<Table>(&argument)) {
        ocl::Buffer& buffer = tables[table->key];
        if (!buffer) buffer = ocl::create_constant_buffer(context, table->make());
        launch.arguments.emplace_back(buffer);
      } else {
        launch.arguments.emplace_back(std::get<Role>(argument));
      }
    }
  }
}

void Executable::check_buffers(const BuffersByRole& buffers) const {
  const bool is_in_place = required_bytes_.at(kOutput) == 0;
  for (std::size_t role = 0; role < kRoleCount; ++role) {
    cl_mem buffer = buffers.at(role);
    const std::size_t needed = required_bytes_.at(role);
    const bool is_output = role == kOutput || role == kOutput + 1;
    if (is_output && is_in_place && buffer != nullptr && buffer != buffers.at(role - kOutput)) {
      refuse(role, "would not be written, since the plan is in place");
    }
    if (needed == 0 || (role == kScratch && buffer == nullptr)) continue;
    if (buffer == nullptr) refuse(role, "is missing");
    if (ocl::query<cl_context>("clGetMemObjectInfo", clGetMemObjectInfo, buffer,
                               cl_mem_info{CL_MEM_CONTEXT}) != context_.get()) {
      refuse(role, "belongs to another context than the plan");
    }
    if (const std::size_t bytes = ocl::buffer_bytes(buffer); bytes < needed) {
      refuse(role, fmt::format("has {} bytes, and the plan needs {}", bytes, needed));
    }
    for (std::size_t other = 0; other < role; ++other) {
      // One buffer may hold both sides, one after the other.
      const bool must_differ = role == kScratch || (first_bytes_.at(role) < required_bytes_.at(other) &&
                                                    first_bytes_.at(other) < needed);
      if (must_differ && buffers.at(other) == buffer) {
        refuse(role, fmt::format("is the same as '{}'", kMemberNames.at(other)));
      }
    }
  }
}

// Waiting for a busy buffer could deadlock, since its run may wait for this one. So a run that cannot be sure
// to come later gets a buffer of its own.
Executable::Scratch& Executable::free_scratch(cl_command_queue queue, std::span<const cl_event> wait_for) {
  const auto is_free = [&](const Scratch& scratch) {
    return has_ended(scratch.last_use) || std::ranges::count(wait_for, scratch.last_use.get()) != 0 ||
           (event_info<cl_command_queue>(scratch.last_use, CL_EVENT_COMMAND_QUEUE) == queue &&
            is_in_order(queue));
  };
  const auto found = std::ranges::find_if(scratch_pool_, is_free);
  Scratch chosen = found != scratch_pool_.end()
                       ? *found
                       : Scratch{ocl::create_buffer(context_.get(), required_bytes_.at(kScratch))};
  std::erase_if(scratch_pool_, [&](const Scratch& scratch) {
    return scratch.buffer.get() == chosen.buffer.get() || has_ended(scratch.last_use);
  });
  return scratch_pool_.emplace_back(std::move(chosen));
}

std::vector<ocl::Event> Executable::enqueue(cl_command_queue queue, const Buffers& buffers,
                                            std::span<const cl_event> wait_for, Events wanted) {
  BuffersByRole by_role{buffers.input,    buffers.input_imag, buffers.output, buffers.output_imag,
                        buffers.pre_data, buffers.post_data,  buffers.scratch};
  check_buffers(by_role);

  const std::lock_guard lock(mutex_);
  Scratch* scratch = nullptr;
  if (buffers.scratch == nullptr && required_bytes_.at(kScratch) != 0) {
    scratch = &free_scratch(queue, wait_for);
    by_role.at(kScratch) = scratch->buffer.get();
  }
  std::vector<ocl::Event> events;
  // An event costs a good part of a short launch, and an in-order queue needs none between steps.
  const bool chains = launches_.size() > 1 && !is_in_order(queue);
  cl_event previous = nullptr;
  for (std::size_t i = 0; i < launches_.size(); ++i) {
    cl_uint position = 0;
    for (const auto& argument : launches_[i].arguments) {
      const auto* role = std::get_if<Role>(&argument);
      cl_mem buffer = role != nullptr ? by_role.at(static_cast<std::size_t>(*role))
                                      : std::get<ocl::Buffer>(argument).get();
      ocl::set_argument(launches_[i].kernel, position++, buffer);
    }
    const bool is_last = i + 1 == launches_.size();
    const bool needs_event =
        wanted == Events::kAll || scratch != nullptr || (is_last ? wanted == Events::kLast : chains);
    events.push_back(launch(queue, launches_[i].kernel, steps_[i], wait_for, needs_event));
    previous = events.back().get();
    wait_for = {&previous, chains ? 1U : 0U};
    if (scratch != nullptr) scratch->last_use = events.back();
  }
  return events;
}

}  // namespace clproof::fft
