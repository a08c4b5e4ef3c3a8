#include "clproof/ocl/context.hpp"

#include <array>

#include "clproof/ocl/query.hpp"

namespace clproof::ocl {
namespace {

Context create_context(cl_device_id device) {
  auto* platform = device_info<cl_platform_id>(device, CL_DEVICE_PLATFORM);
  const std::array<cl_context_properties, 3> properties{CL_CONTEXT_PLATFORM,
                                                        reinterpret_cast<cl_context_properties>(platform), 0};
  return Context::create("clCreateContext", clCreateContext, properties.data(), 1U, &device, nullptr,
                         nullptr);
}

}  // namespace

Queue create_queue(cl_context context, cl_device_id device, cl_command_queue_properties properties) {
  return Queue::create("clCreateCommandQueue", clCreateCommandQueue, context, device, properties);
}

void finish(cl_command_queue queue) {
  check(clFinish(queue), "clFinish");
}

void wait(const Event& event) {
  cl_event raw = event.get();
  check(clWaitForEvents(1, &raw), "clWaitForEvents");
}

OpenDevice::OpenDevice(cl_device_id device, cl_command_queue_properties properties)
    : id(device),
      facts(read_device_facts(device)),
      context(create_context(device)),
      queue(create_queue(context.get(), device, properties)) {}

}  // namespace clproof::ocl
