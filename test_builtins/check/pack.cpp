#include "check/pack.hpp"

#include <algorithm>

#include "check/launcher.hpp"
#include "device/block.hpp"

namespace clproof::builtins {
namespace {

// In one program, so that its build ends well within a timeout.
constexpr std::size_t kMostSeparateKernels = 128;

}  // namespace

std::string obstacle_to(const ocl::DeviceFacts& device, const Function& function, Mode mode) {
  for (const Type type : kAllTypes) {
    if (std::string lack = lack_of(device, type); function.uses(type) && !lack.empty()) return lack;
  }
  const std::string unmet = function.requirement != nullptr ? function.requirement(device) : "";
  return unmet.empty() ? lack_of(device, mode) : unmet;
}

Pack::Pack(const CaseContext& context, std::vector<const Function*> functions, Mode mode, Narrowing narrowing)
    : device_(context.device),
      settings_(context.settings),
      habits_(habits_of(device_.facts)),
      functions_(std::move(functions)),
      mode_(mode),
      narrowing_(std::move(narrowing)) {}

const std::vector<Operation>& Pack::operations(const Function& function, Tier phase) {
  // Where the quick phase has every overload and no shared kernel, one build serves all phases.
  const bool is_like_later = mode_ == Mode::kStrict && habits_.overloads_per_kernel == 1;
  const Layout layout = phase == Tier::kQuick && !is_like_later ? Layout::kShared : Layout::kSeparate;
  auto& of_layout = operations_[layout];
  if (!of_layout.empty()) return of_layout.at(&function);

  for (const Function* member : functions_) {
    std::vector<Operation>& operations = of_layout[member] =
        operations_for(*member, mode_, phase, narrowing_);
    if (!has_generic_pointers(device_.facts))
      std::erase_if(operations, [](const Operation& operation) { return operation.has_generic_pointers; });
    for (const Operation& operation : operations) add({member, &operation}, layout);
  }
  return of_layout.at(&function);
}

void Pack::add(const Workload& workload, Layout layout) {
  const Series series{layout, build_options(device_.facts, settings_, mode_, workload)};
  std::deque<Share>& shares = shares_[series];
  const std::size_t room = layout == Layout::kShared
                               ? habits_.overloads_per_program
                               : std::min(habits_.overloads_per_program, kMostSeparateKernels);
  const std::size_t overloads = workload.operation->overloads.size();
  const auto takes_it = [&](const Share& share) {
    if (share.workloads.back().function == workload.function) return true;
    return share.overloads + overloads <= room && !(habits_.builds_math_slowly && workload.function->is_real);
  };
  Share& share =
      !shares.empty() && takes_it(shares.back()) ? shares.back() : shares.emplace_back(Share{series});
  share.workloads.push_back(workload);
  share.overloads += overloads;
  share_of_[workload.operation] = &share;
}

std::size_t Pack::group_size_of(const Share& share) const {
  const auto has_room = [&](const Workload& workload) {
    return block_capacity(habits_, *workload.operation, habits_.later_group_size) != 0;
  };
  return share.series.layout == Layout::kSeparate && std::ranges::all_of(share.workloads, has_room)
             ? habits_.later_group_size
             : habits_.group_size;
}

const Program& Pack::program(const Operation& operation, CaseContext& context) {
  const Share* share = share_of_.at(&operation);
  Built& built = built_[share->series];
  if (built.share != share) {
    built = {};
    const std::size_t per_kernel = share->series.layout == Layout::kShared ? habits_.overloads_per_kernel : 1;
    built.text =
        write_program(context, share->workloads, share->series.options, per_kernel, group_size_of(*share));
    built.reproducer = write_launcher(device_.facts, built.text);
    context.leave_behind({{"c", built.reproducer}});
    built.program = std::make_unique<Program>(context, built.text);
    built.share = share;
  } else if (in_use_ != share) {
    context.leave_behind({{"c", built.reproducer}});
  }
  in_use_ = share;
  return *built.program;
}

}  // namespace clproof::builtins
