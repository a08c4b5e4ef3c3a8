// The entry points that bake and run a plan.

#include <fmt/format.h>

#include <algorithm>
#include <fstream>

#include "clproof/ocl/buffer.hpp"
#include "clproof/ocl/device.hpp"
#include "clproof/ocl/query.hpp"
#include "registry.hpp"

using namespace clproof;
using namespace clproof::clfft;

namespace {

// clFFT takes the first queue also when it is told that there are none.
cl_command_queue only_queue(cl_uint count, cl_command_queue* queues) {
  require(count <= 1, CLFFT_NOTIMPLEMENTED);
  require(queues != nullptr && *queues != nullptr, CLFFT_INVALID_COMMAND_QUEUE);
  return *queues;
}

cl_device_id device_of(cl_command_queue queue) {
  return ocl::query<cl_device_id>("clGetCommandQueueInfo", clGetCommandQueueInfo, queue,
                                  cl_command_queue_info{CL_QUEUE_DEVICE});
}

void dump(clfftPlanHandle handle, fft::Direction direction, const fft::Plan& plan) {
  std::ofstream file(fmt::format("clfft.kernel.{}.{}.cl", handle,
                                 direction == fft::Direction::kForward ? "forward" : "backward"));
  require((file << plan.source()).flush().good(), CLFFT_FILE_CREATE_FAILURE);
}

const fft::Plan& baked_for(clfftPlanHandle handle, PlanState& plan, cl_device_id device,
                           clfftDirection asked) {
  const fft::Direction direction = direction_of(plan.settings, asked);
  if (const auto found = plan.baked.find(direction); found != plan.baked.end()) return found->second;

  const fft::Problem problem = problem_of(plan.settings, direction);
  require(problem.precision == fft::Precision::kSingle || ocl::read_device_facts(device).has_double(),
          CLFFT_DEVICE_NO_DOUBLE);
  const Setup setup = Registry::instance().setup();
  // clFFT allows both, and gpyfft's own post-callback is declared to return a float2.
  const fft::Options options{.cache = setup.cache, .allow_overlap = true, .allow_post_result = true};
  const fft::Plan made = fft::make_plan(plan.settings.context.get(), device, problem, options);
  if (setup.dump_programs) dump(handle, direction, made);
  plan.baked_device = device;
  return plan.baked.emplace(direction, made).first->second;
}

// The real or only buffer of a side, and the imaginary one.
std::pair<cl_mem, cl_mem> buffers_of(const SideSettings& side, cl_mem* buffers) {
  require(buffers != nullptr, CLFFT_INVALID_MEM_OBJECT);
  const bool planar = side.layout == CLFFT_COMPLEX_PLANAR || side.layout == CLFFT_HERMITIAN_PLANAR;
  return {buffers[0], planar ? buffers[1] : nullptr};
}

}  // namespace

clfftStatus clfftBakePlan(clfftPlanHandle plan, cl_uint queue_count, cl_command_queue* queues,
                          void(CL_CALLBACK* notify)(clfftPlanHandle plan, void* data), void* notify_data) {
  return with_plan(plan, [&](PlanState& state) {
    require(notify == nullptr && notify_data == nullptr, CLFFT_NOTIMPLEMENTED);
    cl_device_id device = device_of(only_queue(queue_count, queues));
    if (device != state.baked_device) state.baked.clear();
    // Both now, since programs bake so that no transform has to wait for the compiler.
    for (const clfftDirection direction : {CLFFT_FORWARD, CLFFT_BACKWARD})
      baked_for(plan, state, device, direction);
  });
}

clfftStatus clfftGetTmpBufSize(clfftPlanHandle plan, size_t* bytes) {
  return with_plan(plan, [&](const PlanState& state) {
    require(!state.baked.empty(), CLFFT_INVALID_OPERATION);
    at(bytes) = 0;
    for (const auto& [direction, baked] : state.baked) *bytes = std::max(*bytes, baked.scratch_bytes());
  });
}

clfftStatus clfftEnqueueTransform(clfftPlanHandle plan, clfftDirection direction, cl_uint queue_count,
                                  cl_command_queue* queues, cl_uint wait_count, const cl_event* wait_for,
                                  cl_event* done, cl_mem* inputs, cl_mem* outputs, cl_mem scratch) {
  return with_plan(plan, [&](PlanState& state) {
    cl_command_queue queue = only_queue(queue_count, queues);
    cl_device_id device = device_of(queue);
    require(state.baked.empty() || device == state.baked_device, CLFFT_DEVICE_MISMATCH);
    require(wait_count == 0 || wait_for != nullptr, CLFFT_INVALID_EVENT_WAIT_LIST);
    const fft::Plan& baked = baked_for(plan, state, device, direction);

    const Settings& settings = state.settings;
    fft::Buffers buffers{.pre_data = settings.input.user_data.get(),
                         .post_data = settings.output.user_data.get()};
    std::tie(buffers.input, buffers.input_imag) = buffers_of(settings.input, inputs);
    if (settings.location != CLFFT_INPLACE) {
      std::tie(buffers.output, buffers.output_imag) = buffers_of(settings.output, outputs);
    }
    // A program may have sized its scratch by what clFFT needs, and not by asking.
    if (scratch != nullptr && ocl::buffer_bytes(scratch) >= baked.scratch_bytes()) buffers.scratch = scratch;

    ocl::Event event = baked.enqueue(queue, buffers, {wait_for, wait_count});
    if (done != nullptr) *done = event.detach();
  });
}
