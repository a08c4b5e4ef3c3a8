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
      overloads_per_kernel_(tier == Tier::kQuick ? habits_of(device.facts).overloads_per_kernel : 1) {
  const DriverHabits habits = habits_of(device.facts);
  for (const Function* function : functions) {
    const Workload& workload =
        workloads_[function] = {function, operations_for(*function, mode, tier, narrowing)};
    std::size_t overloads = 0;
    for (const Operation& operation : workload.operations) overloads += operation.overloads.size();
    const std::string options = build_options(device.facts, mode, function->needs_newest_language);
    if (shares_.empty() || shares_.back().options != options ||
        shares_.back().overloads + overloads > habits.overloads_per_program ||
        (habits.builds_math_slowly && function->is_real)) {
      shares_.push_back({options});
    }
    shares_.back().workloads.push_back(&workload);
    shares_.back().overloads += overloads;
    share_of_[function] = shares_.size() - 1;
  }
}

const std::vector<Operation>& Pack::operations(const Function& function) const {
  return workloads_.at(&function).operations;
}

const Program& Pack::program(const Function& function, CaseContext& context) {
  const std::size_t wanted = share_of_.at(&function);
  if (!built_ || built_share_ != wanted) {
    built_.reset();
    const Share& share = shares_[wanted];
    const ProgramText text =
        write_program(device_.facts, share.workloads, share.options, overloads_per_kernel_);
    context.leave_behind({{"c", write_launcher(device_.facts, text)}});
    built_ = std::make_unique<Program>(device_, text);
    built_share_ = wanted;
  }
  return *built_;
}

}  // namespace clproof::builtins
