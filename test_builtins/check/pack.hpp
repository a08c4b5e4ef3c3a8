#pragma once

#include <deque>
#include <memory>
#include <string>
#include <vector>

#include "cases/case_context.hpp"
#include "check/policy.hpp"
#include "device/program.hpp"

namespace clproof::builtins {

// Why the device cannot run a function in a mode; empty if it can.
std::string obstacle_to(const ocl::DeviceFacts& device, const Function& function, Mode mode);

// Functions that run one after another. They share as few programs as the driver is good at building.
class Pack {
 public:
  // The device can run all of `functions`.
  Pack(const ocl::OpenDevice& device, const std::vector<const Function*>& functions, Mode mode, Tier tier,
       const Narrowing& narrowing);

  const std::vector<Operation>& operations(const Function& function) const;

  // Builds it on first use, and drops the one before it in that language. From then on a lost worker leaves
  // its reproducer behind.
  const Program& program(const Operation& operation, CaseContext& context);

 private:
  // What goes into one program.
  struct Share {
    std::string options;
    std::vector<Workload> workloads;
    std::size_t overloads = 0;
  };
  struct Built {
    const Share* share = nullptr;
    std::string reproducer;
    std::unique_ptr<Program> program;
  };

  void add(const Workload& workload, Mode mode);

  const ocl::OpenDevice& device_;
  DriverHabits habits_;
  std::size_t overloads_per_kernel_;
  std::map<const Function*, std::vector<Operation>> operations_;
  std::map<std::string, std::deque<Share>> shares_;  // by their options
  std::map<const Operation*, const Share*> share_of_;
  std::map<std::string, Built> built_;  // by their options
  const Share* in_use_ = nullptr;
};

}  // namespace clproof::builtins
