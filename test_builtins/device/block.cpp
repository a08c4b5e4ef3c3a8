#include "device/block.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <numeric>

#include "cases/case_context.hpp"
#include "cases/guarded_buffer.hpp"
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
  std::size_t granule = kRunPoints;
  for (const Overload& overload : operation.overloads)
    granule = std::lcm(granule, group * overload.points_per_item);
  return granule;
}

// Puts a column for each port at `end`, and moves `end` past it.
Table lay_out(const std::vector<Port>& ports, std::size_t points, std::byte* memory, std::size_t& end,
              std::size_t gap) {
  Table table;
  for (const Port& port : ports) {
    table.columns.push_back({port.type, port.lanes, memory + end});
    end += round_up(points * table.columns.back().point_bytes(), kAlignment) + gap;
  }
  return table;
}

}  // namespace

PinnedMemory::PinnedMemory(const ocl::OpenDevice& device, std::size_t bytes)
    : queue_(device.queue),
      buffer_(ocl::create_buffer(device.context.get(), bytes, CL_MEM_READ_WRITE | CL_MEM_ALLOC_HOST_PTR)) {
  cl_int code = CL_SUCCESS;
  data_ = static_cast<std::byte*>(clEnqueueMapBuffer(queue_.get(), buffer_.get(), CL_TRUE,
                                                     CL_MAP_READ | CL_MAP_WRITE, 0, bytes, 0, nullptr,
                                                     nullptr, &code));
  ocl::check(code, "clEnqueueMapBuffer");
}

PinnedMemory::~PinnedMemory() {
  clEnqueueUnmapMemObject(queue_.get(), buffer_.get(), data_, 0, nullptr, nullptr);
  clFinish(queue_.get());
}

Poison::Poison(const ocl::OpenDevice& device) : bytes(habits_of(device.facts).block_bytes) {
  fill_with_poison(bytes);
  buffer = ocl::create_constant_buffer(device.context.get(), bytes);
}

Block::Block(const ocl::OpenDevice& device, const Poison& poison)
    : habits_(habits_of(device.facts)),
      poison_(poison),
      queue_(ocl::create_queue(device.context.get(), device.id)),
      in_(ocl::create_buffer(device.context.get(), habits_.block_bytes / 2, CL_MEM_READ_ONLY)),
      out_(ocl::create_buffer(device.context.get(), habits_.block_bytes)),
      global_scratch_(ocl::create_buffer(device.context.get(), habits_.block_bytes / 2)),
      in_constant_(ocl::create_buffer(device.context.get(), habits_.constant_bytes, CL_MEM_READ_ONLY)),
      host_in_(device, habits_.block_bytes / 2),
      host_out_(device, habits_.block_bytes) {}

Block::~Block() {
  // After an exception, a read may still be writing to the host's memory.
  clFinish(queue_.get());
}

std::size_t Block::capacity(const Operation& operation, std::size_t group) const {
  const std::size_t overloads = operation.overloads.size();
  const std::size_t gaps = (overloads * operation.results.size() + 1) * (kGuardBytes + kAlignment);
  const std::size_t in_bytes = operation.reads_constant_memory
                                   ? habits_.constant_bytes
                                   : habits_.block_bytes / 2 - kOperandOffsets * kAlignment;
  const std::size_t granule = granule_of(operation, group);
  const std::size_t points =
      habits_.block_bytes <= gaps
          ? 0
          : std::min(in_bytes / point_bytes(operation.operands),
                     (habits_.block_bytes - gaps) / (overloads * point_bytes(operation.results)));
  if (points < granule) throw SkipCase("the device's largest buffer is too small for one launch");
  return points / granule * granule;
}

const Table& Block::begin(const Operation& operation, std::size_t group, std::size_t points) {
  // A sweep that ended in an exception may have left work behind.
  wait();
  operation_ = &operation;
  group_ = group;
  points_ = points;
  padded_points_ =
      operation.role == Role::kSingleItem ? points : round_up(points, granule_of(operation, group));
  in_bytes_ = 0;
  operands_ = lay_out(operation.operands, padded_points_, host_in_.data(), in_bytes_, 0);
  for (const Column& column : operands_.columns) {
    std::fill(column.data + points * column.point_bytes(),
              column.data + padded_points_ * column.point_bytes(), std::byte{});
  }
  out_bytes_ = kGuardBytes;
  results_.resize(operation.overloads.size());
  for (Table& table : results_)
    table = lay_out(operation.results, padded_points_, host_out_.data(), out_bytes_, kGuardBytes);
  return operands_;
}

KernelArguments Block::arguments_for(std::size_t overload, std::size_t first_point) const {
  KernelArguments arguments{in_.get(), out_.get(), global_scratch_.get(), in_constant_.get()};
  const auto note = [&](const Table& table, const PinnedMemory& memory, std::size_t next) {
    for (const Column& column : table.columns) {
      arguments.offsets.at(next++) =
          static_cast<cl_uint>(column.data - memory.data() + first_point * column.point_bytes());
    }
  };
  note(operands_, host_in_, 0);
  note(results_[overload], host_out_, kOperandOffsets);
  return arguments;
}

void Block::submit(const Program& program) {
  cl_command_queue queue = queue_.get();
  const ocl::Buffer& input = operation_->reads_constant_memory ? in_constant_ : in_;
  ocl::check(
      clEnqueueWriteBuffer(queue, input.get(), CL_FALSE, 0, in_bytes_, host_in_.data(), 0, nullptr, nullptr),
      "clEnqueueWriteBuffer");
  ocl::check(
      clEnqueueCopyBuffer(queue, poison_.buffer.get(), out_.get(), 0, 0, out_bytes_, 0, nullptr, nullptr),
      "clEnqueueCopyBuffer");
  for (std::size_t k = 0; k < results_.size(); ++k) {
    const Overload& overload = operation_->overloads[k];
    if (operation_->role != Role::kSingleItem) {
      program.launch(queue, overload, arguments_for(k, 0), padded_points_ / overload.points_per_item, group_);
      continue;
    }
    for (std::size_t point = 0; point < points_; ++point)
      program.launch(queue, overload, arguments_for(k, point), 1, 1);
  }
  ocl::check(
      clEnqueueReadBuffer(queue, out_.get(), CL_FALSE, 0, out_bytes_, host_out_.data(), 0, nullptr, nullptr),
      "clEnqueueReadBuffer");
  ocl::check(clFlush(queue), "clFlush");
}

void Block::wait() const {
  ocl::finish(queue_.get());
}

std::optional<std::string> Block::stray_write() const {
  const auto is_poison = [&](const std::byte* guard) {
    return std::memcmp(guard, &poison_.bytes[guard - host_out_.data()], kGuardBytes) == 0;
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
