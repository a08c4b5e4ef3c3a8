#include "device/program.hpp"

#include <fmt/core.h>

#include <bit>

#include "clproof/ocl/program.hpp"

namespace clproof::builtins {
namespace {

struct Draft {
  std::string name;  // after its first function
  std::vector<std::string> bodies;
};

bool any_uses(const std::vector<const Workload*>& workloads, Type type) {
  return std::ranges::any_of(workloads,
                             [&](const Workload* workload) { return workload->function->uses(type); });
}

}  // namespace

Program::Program(const ocl::OpenDevice& device, const std::vector<const Workload*>& workloads,
                 const std::string& options, std::size_t overloads_per_kernel) {
  std::vector<Draft> drafts;
  std::size_t shared = 0;  // the draft that takes the next overload, while it has room
  std::size_t room = 0;
  const auto add = [&](const Function& function, const Overload& overload) {
    if (places_.contains(overload.body)) return;
    const bool is_new = overload.wants_own_kernel || room == 0;
    const std::size_t kernel = is_new ? drafts.size() : shared;
    if (is_new) drafts.push_back({fmt::format("{}_{}_{}", function.group, type_name(function.type), kernel)});
    if (!overload.wants_own_kernel) {
      shared = kernel;
      room = (is_new ? overloads_per_kernel : room) - 1;
    }
    places_[overload.body] = {kernel, static_cast<cl_uint>(drafts[kernel].bodies.size())};
    drafts[kernel].bodies.push_back(overload.body);
  };
  for (const Workload* workload : workloads) {
    for (const Operation& operation : workload->operations) {
      for (const Overload& overload : operation.overloads) add(*workload->function, overload);
    }
  }

  const std::size_t group = habits_of(device.facts).group_size;
  std::string source =
      preamble(habits_of(device.facts), any_uses(workloads, Type::kDouble), any_uses(workloads, Type::kHalf));
  for (const Draft& draft : drafts) source += kernel_source(draft.name, draft.bodies, group);
  // Without -w, PoCL prints a count of its warnings about the calling convention of wide vectors.
  const ocl::Program program = ocl::build_program(device.context.get(), device.id, source, "-w " + options);
  for (const Draft& draft : drafts) {
    const ocl::Kernel kernel = ocl::create_kernel(program, draft.name);
    const std::size_t limit = ocl::kernel_work_group_limit(kernel, device.id);
    kernels_.push_back({kernel, std::bit_floor(std::clamp<std::size_t>(limit, 1, group))});
  }
}

std::size_t Program::group_size(const std::vector<Overload>& overloads) const {
  std::size_t size = SIZE_MAX;
  for (const Overload& overload : overloads)
    size = std::min(size, kernels_[places_.at(overload.body).kernel].group_size);
  return size;
}

void Program::launch(cl_command_queue queue, const Overload& overload, const KernelArguments& arguments,
                     std::size_t items, std::size_t group) const {
  const Place& place = places_.at(overload.body);
  const ocl::Kernel& kernel = kernels_[place.kernel].kernel;
  const auto& at = arguments.offsets;
  const std::scoped_lock lock(arguments_mutex_);
  ocl::set_arguments(kernel, arguments.in, arguments.out, arguments.global_scratch, arguments.in_constant,
                     place.which, at[0], at[1], at[2], at[3], at[4], at[5], at[6]);
  ocl::check(clEnqueueNDRangeKernel(queue, kernel.get(), 1, nullptr, &items, &group, 0, nullptr, nullptr),
             "clEnqueueNDRangeKernel");
}

}  // namespace clproof::builtins
