#pragma once

#include <deque>
#include <functional>

#include "cases/case_context.hpp"
#include "check/tally.hpp"
#include "device/block.hpp"
#include "inputs/stages.hpp"

namespace clproof::builtins {

// The blocks of a worker. They are kept from case to case, since pinning memory is slow.
class Blocks {
 public:
  explicit Blocks(const ocl::OpenDevice& device) : device_(device), poison_(make_poison(device)) {}

  // Makes it on first use.
  Block& at(std::size_t index) {
    while (blocks_.size() <= index) blocks_.emplace_back(device_, poison_);
    return blocks_[index];
  }

 private:
  const ocl::OpenDevice& device_;
  ocl::Buffer poison_;
  std::deque<Block> blocks_;
};

// The share of a long sweep that is judged in one attempt.
struct Part {
  std::size_t index = 0;
  std::size_t count = 1;
};

// Runs stages of one operation on the device and judges the results. Each thread fills one block while the
// device works on another.
struct Sweep {
  CaseContext& context;
  const Conditions& conditions;
  Tier phase;
  const Operation& operation;
  const Program& program;
  Blocks& blocks;
  std::atomic<std::uint64_t>& confirmations;
  std::size_t most_threads;
  std::function<void(std::uint64_t)> advance;  // by a number of points; called from any thread
  std::function<Attachments()> if_hung;        // where set, a block that does not come back at once has hung

  // Gets the kernels compiled by a launch on zeros, so that later waits may be brief.
  void warm_up() const;

  Tally run(const std::vector<Stage>& stages, Part part) const;
};

}  // namespace clproof::builtins
