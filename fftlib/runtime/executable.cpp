#include "runtime/executable.hpp"

#include <atomic>
#include <map>
#include <random>
#include <utility>

#include "clproof/ocl/buffer.hpp"
#include "clproof/ocl/checked.hpp"
#include "clproof/ocl/context.hpp"
#include "clproof/ocl/program.hpp"
#include "clproof/ocl/query.hpp"

namespace clproof::fft {
namespace {

// The end of an execution that has borrowed more always gets an event, so that another queue can have the
// buffer straight afterwards.
constexpr std::size_t kMostUnmarkedBytes = std::size_t{16} << 20;

// It starts anywhere, since scratch may hold what other processes have left there.
cl_ulong next_serial_number() {
  static std::atomic<cl_ulong> number = [] {
    std::random_device random;
    return cl_ulong{random()} << 32 | random();
  }();
  return ++number;
}

void set_number(const ocl::Kernel& kernel, cl_uint position, const Number& number, const Slice& slice) {
  if (number.type == "float")
    return ocl::set_argument(kernel, position, static_cast<float>(slice.real(number)));
  if (number.type == "double") return ocl::set_argument(kernel, position, slice.real(number));
  ocl::set_argument(kernel, position,
                    number.meaning == Number::kSerial ? next_serial_number() : slice.integer(number.meaning));
}

// Only a table in several pieces needs a queue, which takes some drivers milliseconds to make.
ocl::Buffer uploaded(cl_context context, cl_device_id device, const Table& table) {
  ocl::Buffer buffer;
  ocl::Queue queue;
  std::size_t done = 0;
  table.write([&](std::span<const std::byte> piece) {
    if (piece.size() == table.bytes) {
      buffer = ocl::create_constant_buffer(context, piece);
      return;
    }
    if (done == 0) {
      buffer = ocl::create_buffer(context, table.bytes, CL_MEM_READ_ONLY);
      queue = ocl::create_queue(context, device);
    }
    ocl::write_buffer(queue.get(), buffer.get(), piece, done);
    done += piece.size();
  });
  return buffer;
}

bool is_in_order(cl_command_queue queue) {
  const auto properties = ocl::query<cl_command_queue_properties>(
      "clGetCommandQueueInfo", clGetCommandQueueInfo, queue, cl_command_queue_info{CL_QUEUE_PROPERTIES});
  return (properties & CL_QUEUE_OUT_OF_ORDER_EXEC_MODE_ENABLE) == 0;
}

// The commands of one execution. Each starts after the one before.
class Execution {
 public:
  Execution(cl_context context, const ExecutionStart& start)
      : context_(context), start_(start), wait_for_(start.wait_for.begin(), start.wait_for.end()) {}

  // Before the first command.
  cl_mem borrow(BufferPool& pool, std::size_t bytes) {
    const BufferPool::Loan loan = pool.lend(context_, bytes, start_);
    lenders_.push_back(&pool);
    borrowed_bytes_ += bytes;
    if (loan.after) wait_for_.push_back(held_.emplace_back(loan.after).get());
    return loan.buffer;
  }

  // An event costs a good part of a short launch, and an in-order queue needs none between steps.
  bool needs_event(Executable::Events wanted, bool is_last) const {
    if (wanted == Executable::Events::kAll) return true;
    if (!is_last) return !start_.is_in_order;
    return wanted == Executable::Events::kLast || borrowed_bytes_ > kMostUnmarkedBytes;
  }

  ocl::Event launch(const ocl::Kernel& kernel, const StepInfo& step, bool needs_event) {
    const std::size_t items = checked_mul(step.groups, step.group_size);
    return add("clEnqueueNDRangeKernel", needs_event, [&](auto... events) {
      return clEnqueueNDRangeKernel(start_.queue, kernel.get(), 1, nullptr, &items, &step.group_size,
                                    events...);
    });
  }

  ocl::Event copy(cl_mem from, cl_mem to, const StandIn& part) {
    return add("clEnqueueCopyBuffer", true, [&](auto... events) {
      return clEnqueueCopyBuffer(start_.queue, from, to, part.first_byte, part.first_byte,
                                 part.bytes - part.first_byte, events...);
    });
  }

 private:
  template <class Call>
  ocl::Event add(std::string_view name, bool needs_event, Call call) {
    cl_event raw = nullptr;
    ocl::check(call(static_cast<cl_uint>(wait_for_.size()), wait_for_.empty() ? nullptr : wait_for_.data(),
                    needs_event || (!lenders_.empty() && !start_.is_in_order) ? &raw : nullptr),
               name);
    ocl::Event done = ocl::Event::adopt(raw);
    for (BufferPool* pool : lenders_) pool->note_command(start_.queue, done);
    wait_for_.clear();
    if (!start_.is_in_order && done) wait_for_.push_back(held_.emplace_back(done).get());
    return done;
  }

  cl_context context_;
  ExecutionStart start_;
  std::vector<cl_event> wait_for_;
  std::vector<ocl::Event> held_;  // those in `wait_for_` that are not the caller's
  std::vector<BufferPool*> lenders_;
  std::size_t borrowed_bytes_ = 0;
};

}  // namespace

Executable::Executable(cl_context context, cl_device_id device, const Recipe& recipe,
                       std::vector<ocl::Kernel> kernels, KernelOrigin origin, const Options& options)
    : context_(ocl::Context::retain(context)),
      operation_(recipe.operation()),
      as_planned_(as_planned(*operation_)),
      origin_(std::move(origin)),
      decision_(recipe.decision()),
      description_(recipe.describe()),
      source_(recipe.source()),
      table_bytes_(recipe.table_bytes()),
      rules_(context, recipe, options) {
  std::map<std::string, ocl::Buffer> tables;
  for (std::size_t i = 0; i < kernels.size(); ++i) {
    const Step& step = recipe.steps()[i];
    steps_.push_back(
        {recipe.kernel_name(i), step.description, step.groups, step.group_size, step.local_bytes});
    Launch& launch = launches_.emplace_back(Launch{std::move(kernels[i])});
    for (const Argument& argument : step.arguments) {
      if (const auto* table = std::get_if<Table>(&argument)) {
        ocl::Buffer& buffer = tables[table->key];
        if (!buffer) buffer = uploaded(context, device, *table);
        launch.arguments.emplace_back(buffer);
      } else if (const auto* role = std::get_if<Role>(&argument)) {
        launch.arguments.emplace_back(*role);
      } else {
        launch.arguments.emplace_back(std::get<Number>(argument));
      }
    }
  }
}

void Executable::Launch::set_arguments(const ByRole<cl_mem>& buffers, const Slice& slice) const {
  cl_uint position = 0;
  for (const auto& argument : arguments) {
    if (const auto* number = std::get_if<Number>(&argument)) {
      set_number(kernel, position++, *number, slice);
      continue;
    }
    const auto* role = std::get_if<Role>(&argument);
    cl_mem buffer =
        role != nullptr ? buffers.at(static_cast<std::size_t>(*role)) : std::get<ocl::Buffer>(argument).get();
    ocl::set_argument(kernel, position++, buffer);
  }
}

std::vector<ocl::Event> Executable::enqueue(cl_command_queue queue, const Buffers& buffers,
                                            std::span<const cl_event> wait_for, Events wanted,
                                            const Adjustment* adjustment) {
  // This refuses an execution without the callbacks' scalars.
  if (adjustment == nullptr && operation_->callbacks.scalars != 0) adjust(*operation_, {});
  const ByRole<cl_mem> given{buffers.input,    buffers.input_imag, buffers.output,  buffers.output_imag,
                             buffers.pre_data, buffers.post_data,  buffers.scratch, buffers.spectrum};
  const ByRole<std::optional<StandIn>> stand_ins = adjustment != nullptr && !operation_->dimensions.empty()
                                                       ? rules_.under(*adjustment).stand_ins(given)
                                                       : rules_.stand_ins(given);
  const ExecutionStart start{queue, is_in_order(queue), wait_for};

  const std::lock_guard lock(mutex_);
  Execution execution(context_.get(), start);
  ByRole<cl_mem> used = given;
  for (std::size_t role = 0; role < kRoleCount; ++role) {
    if (const auto& stand_in = stand_ins[role]) used[role] = execution.borrow(pools_[role], stand_in->bytes);
  }
  for (std::size_t role = 0; role < kRoleCount; ++role) {
    if (const auto& stand_in = stand_ins[role]; stand_in && stand_in->copies_in)
      execution.copy(given[role], used[role], *stand_in);
  }
  std::vector<ocl::Event> events(launches_.size());
  const Adjustment& whole = adjustment != nullptr ? *adjustment : as_planned_;
  for (Slice slice{whole}; slice.first < whole.items; slice.first += whole.slice_items) {
    for (std::size_t i = 0; i < launches_.size(); ++i) {
      launches_[i].set_arguments(used, slice);
      const bool is_last = i + 1 == launches_.size() && slice.is_last();
      events[i] = execution.launch(launches_[i].kernel, steps_[i], execution.needs_event(wanted, is_last));
    }
  }
  for (std::size_t role = 0; role < kRoleCount; ++role) {
    if (const auto& stand_in = stand_ins[role]; stand_in && stand_in->copies_out)
      events.back() = execution.copy(used[role], given[role], *stand_in);
  }
  return events;
}

}  // namespace clproof::fft
