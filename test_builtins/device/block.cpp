#include "device/block.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <numeric>
#include <stdexcept>
#include <utility>

#include "cases/case_context.hpp"
#include "clproof/ocl/buffer.hpp"
#include "clproof/ocl/checked.hpp"

namespace clproof::builtins {
namespace {

// Of the widest vector.
constexpr std::size_t kAlignment = 128;

// At least this much poison lies on each side of every column of results.
constexpr std::size_t kGuardBytes = 512;

std::size_t point_bytes(const std::vector<Port>& ports) {
  std::size_t bytes = 0;
  for (const Port& port : ports) bytes += port.lanes * bytes_of(port.type);
  return std::max<std::size_t>(bytes, 1);
}

// Launches come in multiples of this many points.
std::size_t granule_of(const Operation& operation, std::size_t group) {
  std::size_t granule = kGranulePoints;
  for (const Overload& overload : operation.overloads)
    granule = std::lcm(granule, group * overload.points_per_item);
  return granule;
}

// Puts a column for each port at `end`, and moves `end` past it.
Table lay_out(const std::vector<Port>& ports, std::size_t points, std::byte* memory, std::size_t& end,
              std::size_t gap) {
  Table table;
  for (const Port& port : ports) {
    table.columns.push_back({port.type, port.lanes, memory + end + port.skew});
    end += round_up(port.skew + points * table.columns.back().point_bytes(), kAlignment) + gap;
  }
  return table;
}

}  // namespace

ocl::Buffer make_poison(const ocl::OpenDevice& device) {
  return ocl::create_constant_buffer(device.context.get(),
                                     std::vector(habits_of(device.facts).block_bytes, kPoison));
}

std::size_t block_capacity(const DriverHabits& habits, const Operation& operation, std::size_t group) {
  const std::size_t overloads = operation.overloads.size();
  const std::size_t gaps = (overloads * operation.results.size() + 1) * (kGuardBytes + 2 * kAlignment);
  const std::size_t in_bytes = operation.reads_constant_memory
                                   ? habits.constant_bytes - round_up(operation.operands[0].skew, kAlignment)
                                   : habits.block_bytes / 2 - kOperandOffsets * kAlignment;
  const std::size_t granule = granule_of(operation, group);
  const std::size_t points =
      habits.block_bytes <= gaps
          ? 0
          : std::min(in_bytes / point_bytes(operation.operands),
                     (habits.block_bytes - gaps) / (overloads * point_bytes(operation.results)));
  return points / granule * granule;
}

Block::Block(const ocl::OpenDevice& device, ocl::Buffer poison)
    : habits_(habits_of(device.facts)),
      poison_(std::move(poison)),
      queue_(habits_.compiles_per_queue ? device.queue : ocl::create_queue(device.context.get(), device.id)),
      global_scratch_(ocl::create_buffer(device.context.get(), habits_.block_bytes)),
      in_constant_(ocl::create_buffer(device.context.get(), habits_.constant_bytes, CL_MEM_READ_ONLY)),
      in_(device, queue_, habits_.block_bytes / 2, habits_.shares_memory),
      out_(device, queue_, habits_.block_bytes, habits_.shares_memory) {}

std::size_t Block::capacity(const Operation& operation, std::size_t group) const {
  const std::size_t points = block_capacity(habits_, operation, group);
  if (points == 0) throw SkipCase("the device's largest buffer is too small for one launch");
  return points;
}

const Table& Block::begin(const Operation& operation, std::size_t group, std::size_t points) {
  if (points > capacity(operation, group)) throw std::logic_error("more points than a block holds");
  // A sweep that ended in an exception may have left work behind.
  ocl::finish(queue_.get());
  operation_ = &operation;
  group_ = group;
  points_ = points;
  padded_points_ =
      operation.role == Role::kSingleItem ? points : round_up(points, granule_of(operation, group));
  in_bytes_ = 0;
  operands_ = lay_out(operation.operands, padded_points_, in_.host(), in_bytes_, 0);
  for (const Column& column : operands_.columns) {
    std::fill(column.data + points * column.point_bytes(),
              column.data + padded_points_ * column.point_bytes(), std::byte{});
  }
  out_bytes_ = kGuardBytes;
  results_.resize(operation.overloads.size());
  for (Table& table : results_)
    table = lay_out(operation.results, padded_points_, out_.host(), out_bytes_, kGuardBytes);
  return operands_;
}

KernelArguments Block::arguments_for(std::size_t overload, std::size_t first_point) const {
  KernelArguments arguments{in_.buffer(), out_.buffer(), global_scratch_.get(), in_constant_.get()};
  const auto note = [&](const Table& table, const Staging& memory, std::size_t next) {
    for (const Column& column : table.columns) {
      arguments.offsets.at(next++) =
          static_cast<cl_uint>(column.data - memory.host() + first_point * column.point_bytes());
    }
  };
  note(operands_, in_, 0);
  note(results_[overload], out_, kOperandOffsets);
  return arguments;
}

void Block::submit(const Program& program, const std::function<void()>& launched) {
  cl_command_queue queue = queue_.get();
  if (operation_->reads_constant_memory)
    ocl::write_buffer(queue, in_constant_.get(), {in_.host(), in_bytes_});
  if (habits_.shares_memory) std::fill_n(out_.host(), out_bytes_, kPoison);
  const auto turn = program.take_turn();
  if (!habits_.shares_memory) {
    ocl::check(
        clEnqueueCopyBuffer(queue, poison_.get(), out_.buffer(), 0, 0, out_bytes_, 0, nullptr, nullptr),
        "clEnqueueCopyBuffer");
  }
  in_.to_device(in_bytes_);
  out_.to_device(0);
  for (std::size_t k = 0; k < results_.size(); ++k) {
    const Overload& overload = operation_->overloads[k];
    if (operation_->role != Role::kSingleItem) {
      program.launch(queue, overload, arguments_for(k, 0), padded_points_ / overload.points_per_item, group_);
    } else {
      for (std::size_t point = 0; point < points_; ++point)
        program.launch(queue, overload, arguments_for(k, point), 1, 1);
    }
    launched();
  }
  in_.to_host(0);
  out_.to_host(out_bytes_);
  ocl::check(clFlush(queue), "clFlush");
}

void Block::wait() const {
  // The results come back last.
  out_.wait();
}

std::optional<std::string> Block::stray_write() const {
  const auto is_poison = [](const std::byte* guard) {
    return *guard == kPoison && std::memcmp(guard, guard + 1, kGuardBytes - 1) == 0;
  };
  for (std::size_t k = 0; k < results_.size(); ++k) {
    for (const Column& column : results_[k].columns) {
      const bool before = !is_poison(column.data - kGuardBytes);
      if (before || !is_poison(column.data + padded_points_ * column.point_bytes())) {
        return fmt::format("the guard zone {} the results of {} was overwritten", before ? "before" : "after",
                           operation_->overloads[k].label);
      }
    }
  }
  return std::nullopt;
}

}  // namespace clproof::builtins
