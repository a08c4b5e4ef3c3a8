#pragma once

#include <optional>
#include <string>
#include <vector>

#include "device/program.hpp"

namespace clproof::builtins {

// Host memory that the device reaches at full speed.
class PinnedMemory {
 public:
  PinnedMemory(const ocl::OpenDevice& device, std::size_t bytes);
  ~PinnedMemory();
  PinnedMemory(const PinnedMemory&) = delete;
  PinnedMemory& operator=(const PinnedMemory&) = delete;

  std::byte* data() const { return data_; }

 private:
  ocl::Queue queue_;
  ocl::Buffer buffer_;
  std::byte* data_ = nullptr;
};

// What every block's results start as, so that a missing write and a stray one both show.
struct Poison {
  explicit Poison(const ocl::OpenDevice& device);

  std::vector<std::byte> bytes;
  ocl::Buffer buffer;
};

// Takes some points through every overload of an operation, on a queue of its own, while the host goes on.
class Block {
 public:
  Block(const ocl::OpenDevice& device, const Poison& poison);
  ~Block();
  Block(const Block&) = delete;
  Block& operator=(const Block&) = delete;

  // The most points at once: a multiple of kRunPoints. Throws SkipCase if the device has no room for any.
  std::size_t capacity(const Operation& operation, std::size_t group) const;

  // Returns the table that the caller fills before it calls submit.
  const Table& begin(const Operation& operation, std::size_t group, std::size_t points);
  void submit(const Program& program);
  void wait() const;

  std::size_t points() const { return points_; }
  const Table& operands() const { return operands_; }
  const std::vector<Table>& results() const { return results_; }  // of each overload

  // Describes a write beside the results, if there was one.
  std::optional<std::string> stray_write() const;

 private:
  KernelArguments arguments_for(std::size_t overload, std::size_t first_point) const;

  DriverHabits habits_;
  const Poison& poison_;
  ocl::Queue queue_;
  ocl::Buffer in_;
  ocl::Buffer out_;
  ocl::Buffer global_scratch_;
  ocl::Buffer in_constant_;
  PinnedMemory host_in_;
  PinnedMemory host_out_;

  const Operation* operation_ = nullptr;
  std::size_t group_ = 1;
  std::size_t points_ = 0;
  std::size_t padded_points_ = 0;  // enough to fill every work-group
  std::size_t in_bytes_ = 0;
  std::size_t out_bytes_ = 0;
  Table operands_;
  std::vector<Table> results_;
};

}  // namespace clproof::builtins
