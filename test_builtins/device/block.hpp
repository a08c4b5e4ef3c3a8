#pragma once

#include <optional>
#include <string>
#include <vector>

#include "device/poison.hpp"
#include "device/program.hpp"
#include "device/staging.hpp"

namespace clproof::builtins {

// Results start as poison, so that a missing write and a stray one both show. A device that does not share
// the host's memory copies it from this buffer.
ocl::Buffer make_poison(const ocl::OpenDevice& device);

// As Block::capacity(), but 0 where there is no room.
std::size_t block_capacity(const DriverHabits& habits, const Operation& operation, std::size_t group);

// Takes some points through every overload of an operation, on a queue of its own, while the host goes on.
class Block {
 public:
  Block(const ocl::OpenDevice& device, ocl::Buffer poison);

  // The most points at once: a multiple of kGranulePoints. Throws SkipCase if the device has no room for any.
  std::size_t capacity(const Operation& operation, std::size_t group) const;

  // Returns the table that the caller fills before it calls submit.
  const Table& begin(const Operation& operation, std::size_t group, std::size_t points);
  // Calls `launched` after each overload, since a driver may compile a kernel only when it is launched.
  void submit(
      const Program& program, const std::function<void()>& launched = [] {});
  void wait() const;

  std::size_t points() const { return points_; }
  const Table& operands() const { return operands_; }
  const std::vector<Table>& results() const { return results_; }  // of each overload

  // Describes a write beside the results, if there was one.
  std::optional<std::string> stray_write() const;

 private:
  KernelArguments arguments_for(std::size_t overload, std::size_t first_point) const;

  DriverHabits habits_;
  ocl::Buffer poison_;
  ocl::Queue queue_;
  ocl::Buffer global_scratch_;
  ocl::Buffer in_constant_;
  Staging in_;
  Staging out_;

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
