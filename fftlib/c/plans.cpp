#include "arguments.hpp"
#include "clproof/fft/any_problem.hpp"

namespace fft = clproof::fft;
using fft::c::guarded;
using fft::c::require_pointer;

struct clproof_fft_plan {
  fft::Plan plan;
  std::string description = plan.describe();
};

namespace {

template <class Read>
clproof_fft_status make(cl_context context, cl_device_id device, Read read_problem, unsigned flags,
                        clproof_fft_plan** plan) {
  return guarded([&] {
    require_pointer(plan, "plan");
    *plan = nullptr;
    require_pointer(context, "context");
    require_pointer(device, "device");
    *plan = new clproof_fft_plan{fft::make_plan(context, device, read_problem(), fft::c::options_of(flags))};
  });
}

}  // namespace

clproof_fft_status clproof_fft_plan_array(cl_context context, cl_device_id device,
                                          const clproof_fft_array* problem, unsigned flags,
                                          clproof_fft_plan** plan) {
  const auto read = [&] { return fft::c::problem_of(problem); };
  return make(context, device, read, flags, plan);
}

clproof_fft_status clproof_fft_plan_text(cl_context context, cl_device_id device, const char* problem,
                                         unsigned flags, clproof_fft_plan** plan) {
  const auto read = [&] {
    require_pointer(problem, "problem");
    return fft::parse_any_problem(problem);
  };
  return make(context, device, read, flags, plan);
}

clproof_fft_status clproof_fft_with(const clproof_fft_plan* plan, const clproof_fft_arguments* arguments,
                                    clproof_fft_plan** adjusted) {
  return guarded([&] {
    require_pointer(adjusted, "adjusted");
    *adjusted = nullptr;
    require_pointer(plan, "plan");
    *adjusted = new clproof_fft_plan{plan->plan.with(fft::c::arguments_of(arguments))};
  });
}

clproof_fft_status clproof_fft_enqueue(const clproof_fft_plan* plan, cl_command_queue queue,
                                       const clproof_fft_buffers* buffers, cl_uint wait_count,
                                       const cl_event* wait_for, cl_event* done) {
  return guarded([&] {
    if (wait_count != 0) require_pointer(wait_for, "wait_for");
    require_pointer(plan, "plan");
    require_pointer(queue, "queue");
    const fft::Buffers given = fft::c::buffers_of(buffers);
    if (done == nullptr) return plan->plan.submit(queue, given, {wait_for, wait_count});
    *done = plan->plan.enqueue(queue, given, {wait_for, wait_count}).detach();
  });
}

void clproof_fft_destroy(clproof_fft_plan* plan) {
  delete plan;
}

size_t clproof_fft_scratch_bytes(const clproof_fft_plan* plan) {
  return plan == nullptr ? 0 : plan->plan.scratch_bytes();
}

const char* clproof_fft_describe(const clproof_fft_plan* plan) {
  return plan == nullptr ? "" : plan->description.c_str();
}
