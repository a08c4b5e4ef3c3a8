#include "device/program.hpp"

#include <bit>

#include "clproof/ocl/program.hpp"

namespace clproof::builtins {

Program::Program(const CaseContext& context, const ProgramText& text) : places_(text.places) {
  const ocl::OpenDevice& device = context.device;
  const ocl::Program program = Compiler(device, context.settings).build(device.context.get(), text.build);
  for (const std::string& name : text.kernels) {
    const ocl::Kernel kernel = ocl::create_kernel(program, name);
    const std::size_t limit = ocl::kernel_work_group_limit(kernel, device.id);
    kernels_.push_back({kernel, std::bit_floor(std::clamp<std::size_t>(limit, 1, text.group_size))});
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
  const ProgramText::Place& place = places_.at(overload.body);
  const ocl::Kernel& kernel = kernels_[place.kernel].kernel;
  const auto& at = arguments.offsets;
  ocl::set_arguments(kernel, arguments.in, arguments.out, arguments.global_scratch, arguments.in_constant,
                     place.which, at[0], at[1], at[2], at[3], at[4], at[5], at[6]);
  ocl::check(clEnqueueNDRangeKernel(queue, kernel.get(), 1, nullptr, &items, &group, 0, nullptr, nullptr),
             "clEnqueueNDRangeKernel");
}

}  // namespace clproof::builtins
