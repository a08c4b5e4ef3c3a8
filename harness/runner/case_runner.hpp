#pragma once

#include <atomic>
#include <functional>
#include <optional>

#include "cases/case_context.hpp"
#include "cases/registry.hpp"
#include "runner/options.hpp"
#include "runner/protocol.hpp"

// The side of a run that loads the driver: a worker's, or the only one under --no-isolate.
namespace clproof {

FoundDevices find_devices(const RunOptions& options);

// Runs cases on one device, which it opens for the first of them.
class CaseRunner {
 public:
  CaseRunner(const Registry& registry, const RunOptions& options);

  Attempt run(const Assignment& assignment, const std::function<void(double)>& progress,
              const BriefWait& wait_briefly, const LeaveBehind& leave_behind);

  // For the case under way, from any thread.
  void set_spare_threads(std::size_t count) { spare_threads_ = count; }

 private:
  const Registry& registry_;
  const RunOptions& options_;
  Settings settings_;
  std::optional<ocl::OpenDevice> device_;
  WorkerCache cache_;
  std::atomic<std::size_t> spare_threads_ = 0;
};

}  // namespace clproof
