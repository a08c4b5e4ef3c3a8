#pragma once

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

  // Builds it on first use, and drops the one before. From then on a lost worker leaves its reproducer.
  const Program& program(const Function& function, CaseContext& context);

 private:
  struct Share {
    std::string options;
    std::vector<const Workload*> workloads;
    std::size_t overloads = 0;
  };

  const ocl::OpenDevice& device_;
  std::size_t overloads_per_kernel_;
  std::map<const Function*, Workload> workloads_;
  std::map<const Function*, std::size_t> share_of_;
  std::vector<Share> shares_;
  std::size_t built_share_ = 0;
  std::unique_ptr<Program> built_;
};

}  // namespace clproof::builtins
