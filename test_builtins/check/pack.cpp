#include "check/pack.hpp"

#include "check/launcher.hpp"

namespace clproof::builtins {

std::string obstacle_to(const ocl::DeviceFacts& device, const Function& function, Mode mode) {
  for (const Type type : kAllTypes) {
    if (std::string lack = lack_of(device, type); function.uses(type) && !lack.empty()) return lack;
  }
  const std::string unmet = function.requirement != nullptr ? function.requirement(device) : "";
  return unmet.empty() ? lack_of(device, mode) : unmet;
}

Pack::Pack(const ocl::OpenDevice& device, const std::vector<const Function*>& functions, Mode mode, Tier tier,
           const Narrowing& narrowing)
    : device_(device),
      habits_(habits_of(device.facts)),
      overloads_per_kernel_(tier == Tier::kQuick ? habits_.overloads_per_kernel : 1) {
  for (const Function* function : functions) {
    std::vector<Operation>& operations = operations_[function] =
        operations_for(*function, mode, tier, narrowing);
    if (!has_generic_pointers(device.facts))
      std::erase_if(operations, [](const Operation& operation) { return operation.has_generic_pointers; });
    for (const Operation& operation : operations) add({function, &operation}, mode);
  }
}

void Pack::add(const Workload& workload, Mode mode) {
  const std::string options = build_options(device_.facts, mode, workload);
  std::deque<Share>& shares = shares_[options];
  const std::size_t overloads = workload.operation->overloads.size();
  const auto takes_it = [&](const Share& share) {
    if (share.workloads.back().function == workload.function) return true;
    return share.overloads + overloads <= habits_.overloads_per_program &&
           !(habits_.builds_math_slowly && workload.function->is_real);
  };
  Share& share =
      !shares.empty() && takes_it(shares.back()) ? shares.back() : shares.emplace_back(Share{options});
  share.workloads.push_back(workload);
  share.overloads += overloads;
  share_of_[workload.operation] = &share;
}

const std::vector<Operation>& Pack::operations(const Function& function) const {
  return operations_.at(&function);
}

const Program& Pack::program(const Operation& operation, CaseContext& context) {
  const Share* share = share_of_.at(&operation);
  Built& built = built_[share->options];
  if (built.share != share) {
    built = {};
    const ProgramText text =
        write_program(device_.facts, share->workloads, share->options, overloads_per_kernel_);
    built.reproducer = write_launcher(device_.facts, text);
    context.leave_behind({{"c", built.reproducer}});
    built.program = std::make_unique<Program>(device_, text);
    built.share = share;
  } else if (in_use_ != share) {
    context.leave_behind({{"c", built.reproducer}});
  }
  in_use_ = share;
  return *built.program;
}

}  // namespace clproof::builtins
