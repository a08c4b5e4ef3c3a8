#pragma once

#include "clproof/ocl/device.hpp"
#include "clproof/ocl/handle.hpp"

namespace clproof::ocl {

Queue create_queue(cl_context context, cl_device_id device, cl_command_queue_properties properties = 0);
void finish(cl_command_queue queue);
void wait(const Event& event);

// A device with a context and an in-order queue of its own.
struct OpenDevice {
  explicit OpenDevice(cl_device_id device, cl_command_queue_properties properties = 0);

  cl_device_id id;
  DeviceFacts facts;
  Context context;
  Queue queue;
};

}  // namespace clproof::ocl
