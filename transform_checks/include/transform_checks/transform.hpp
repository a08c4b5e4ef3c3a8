#pragma once

#include <functional>
#include <optional>
#include <span>

#include "clproof/fft/plan.hpp"

namespace clproof {

// A problem that clproof's library or another has planned.
struct Transform {
  // Returns the event that ends the execution, if the library has events.
  std::function<ocl::Event(cl_command_queue, const fft::Buffers&, std::span<const cl_event>)> enqueue;
  std::optional<fft::Plan> own;  // clproof's plan
};

inline Transform transform_of(const fft::Plan& plan) {
  return {std::bind_front(&fft::Plan::enqueue, plan), plan};
}

}  // namespace clproof
