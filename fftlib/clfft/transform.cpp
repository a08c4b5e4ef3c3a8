// The entry points that bake and run a plan.

#include <fmt/core.h>

#include <algorithm>
#include <fstream>

#include "clproof/ocl/buffer.hpp"
#include "clproof/ocl/device.hpp"
#include "clproof/ocl/query.hpp"
#include "registry.hpp"

using namespace clproof;
using namespace clproof::clfft;

namespace {

cl_command_queue only_queue(cl_uint count, cl_command_queue* queues) {
  require(count <= 1, CLFFT_NOTIMPLEMENTED);
  require(count == 1 && queues != nullptr && *queues != nullptr, CLFFT_INVALID_COMMAND_QUEUE);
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
  const fft::Plan made = fft::make_plan(plan.settings.context.get(), device, problem, setup.options);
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

// clFFT lets an out-of-place plan write over its input. The library does not, so it reads a copy.
class InputCopies {
 public:
  InputCopies(cl_context context, cl_command_queue queue, std::span<const cl_event> wait_for)
      : context_(context), queue_(queue), wait_for_(wait_for.begin(), wait_for.end()) {}

  void replace_if_overwritten(cl_mem& input, const fft::Buffers& buffers) {
    if (input == nullptr || (input != buffers.output && input != buffers.output_imag)) return;
    const std::size_t bytes = ocl::buffer_bytes(input);
    cl_mem copy = copies_.emplace_back(ocl::create_buffer(context_, bytes)).get();
    cl_event done = nullptr;
    ocl::check(clEnqueueCopyBuffer(queue_, input, copy, 0, 0, bytes, static_cast<cl_uint>(wait_for_.size()),
                                   wait_for_.empty() ? nullptr : wait_for_.data(), &done),
               "clEnqueueCopyBuffer");
    last_copy_ = ocl::Event::adopt(done);
    wait_for_ = {done};
    input = copy;
  }

  std::span<const cl_event> wait_for() const { return wait_for_; }

 private:
  cl_context context_;
  cl_command_queue queue_;
  std::vector<cl_event> wait_for_;
  std::vector<ocl::Buffer> copies_;
  ocl::Event last_copy_;
};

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

    InputCopies copies(settings.context.get(), queue, {wait_for, wait_count});
    copies.replace_if_overwritten(buffers.input, buffers);
    copies.replace_if_overwritten(buffers.input_imag, buffers);
    ocl::Event event = baked.enqueue(queue, buffers, copies.wait_for());
    if (done != nullptr) *done = event.detach();
  });
}
