#include "clproof/ocl/program.hpp"

#include "clproof/ocl/query.hpp"

namespace clproof::ocl {

Program build_program(cl_context context, cl_device_id device, const std::string& source,
                      const std::string& options) {
  const char* text = source.c_str();
  auto program =
      Program::create("clCreateProgramWithSource", clCreateProgramWithSource, context, 1U, &text, nullptr);
  build(program, device, options);
  return program;
}

void build(const Program& program, cl_device_id device, const std::string& options) {
  const cl_int code = clBuildProgram(program.get(), 1, &device, options.c_str(), nullptr, nullptr);
  if (code != CL_SUCCESS) throw Error("clBuildProgram", code, build_log(program, device));
}

std::string build_log(const Program& program, cl_device_id device) {
  try {
    return query<std::string>("clGetProgramBuildInfo", clGetProgramBuildInfo, program.get(), device,
                              cl_program_build_info{CL_PROGRAM_BUILD_LOG});
  } catch (const Error& error) {
    // The missing log must not hide the build's own error.
    return error.what();
  }
}

Kernel create_kernel(const Program& program, const std::string& name) {
  return Kernel::create("clCreateKernel(" + name + ")", clCreateKernel, program.get(), name.c_str());
}

std::size_t kernel_work_group_limit(const Kernel& kernel, cl_device_id device) {
  return query<std::size_t>("clGetKernelWorkGroupInfo", clGetKernelWorkGroupInfo, kernel.get(), device,
                            cl_kernel_work_group_info{CL_KERNEL_WORK_GROUP_SIZE});
}

Event launch(cl_command_queue queue, const Kernel& kernel, const LaunchSize& size,
             std::span<const cl_event> wait_for) {
  cl_event raw = nullptr;
  check(clEnqueueNDRangeKernel(queue, kernel.get(), static_cast<cl_uint>(size.global.size()), nullptr,
                               size.global.data(), size.local.empty() ? nullptr : size.local.data(),
                               static_cast<cl_uint>(wait_for.size()),
                               wait_for.empty() ? nullptr : wait_for.data(), &raw),
        "clEnqueueNDRangeKernel");
  return Event::adopt(raw);
}

}  // namespace clproof::ocl
