#include "adapters.hpp"

// After the project's choice of OpenCL version.
#include <clFFT.h>
#include <fmt/format.h>

#include <array>
#include <memory>
#include <mutex>

#include "cases/case_context.hpp"
#include "os/environment.hpp"
#include "transform_checks/fft_traits.hpp"

namespace clproof {
namespace {

void check(clfftStatus status, std::string_view call) {
  if (status == CLFFT_NOTIMPLEMENTED || status == CLFFT_TRANSPOSED_NOTIMPLEMENTED ||
      status == CLFFT_DEVICE_NO_DOUBLE) {
    throw SkipCase(fmt::format("clFFT refuses it: {} returns {}", call, static_cast<int>(status)));
  }
  ocl::check(status, call);
}

clfftLayout clfft_layout(fft::Format format) {
  constexpr std::array kLayouts{CLFFT_COMPLEX_INTERLEAVED, CLFFT_COMPLEX_PLANAR, CLFFT_HERMITIAN_INTERLEAVED,
                                CLFFT_HERMITIAN_PLANAR, CLFFT_REAL};
  return kLayouts.at(static_cast<std::size_t>(format));
}

// clFFT is set up for as long as some plan lives. At exit it would be too late: the driver may be gone.
class Setup {
 public:
  static std::shared_ptr<Setup> join() {
    static std::mutex mutex;
    static std::weak_ptr<Setup> current;
    const std::lock_guard lock(mutex);
    std::shared_ptr<Setup> setup = current.lock();
    if (!setup) current = setup = std::make_shared<Setup>();
    return setup;
  }

  Setup() {
    // The compiler is under test, so no binary may come from clFFT's disk cache.
    os::unset_variable("CLFFT_CACHE_PATH");
    clfftSetupData data{};
    clfftInitSetupData(&data);
    check(clfftSetup(&data), "clfftSetup");
  }
  ~Setup() { clfftTeardown(); }
  Setup(const Setup&) = delete;
  Setup& operator=(const Setup&) = delete;
};

class ClfftPlan {
 public:
  explicit ClfftPlan(const PlanRequest& request) : problem_(request.problem) {
    check(
        clfftCreateDefaultPlan(&handle_, request.device.context.get(), dimensions(), problem_.lengths.data()),
        "clfftCreateDefaultPlan");
  }
  ~ClfftPlan() { clfftDestroyPlan(&handle_); }
  ClfftPlan(const ClfftPlan&) = delete;
  ClfftPlan& operator=(const ClfftPlan&) = delete;

  void bake(const PlanRequest& request) const {
    set_layouts();
    const bool single = problem_.precision == fft::Precision::kSingle;
    check(clfftSetPlanPrecision(handle_, single ? CLFFT_SINGLE : CLFFT_DOUBLE), "clfftSetPlanPrecision");
    if (!is_normalized_inverse(problem_)) {
      const auto scale = static_cast<cl_float>(problem_.scale);
      if (!single && scale != problem_.scale) throw SkipCase("clFFT takes a scale as a float");
      check(clfftSetPlanScale(handle_, direction(), scale), "clfftSetPlanScale");
    }
    set_callback(problem_.pre, PRECALLBACK, request.buffers.pre_data);
    set_callback(problem_.post, POSTCALLBACK, request.buffers.post_data);
    cl_command_queue queue = request.device.queue.get();
    check(clfftBakePlan(handle_, 1, &queue, nullptr, nullptr), "clfftBakePlan");
  }

  ocl::Event enqueue(cl_command_queue queue, const fft::Buffers& buffers,
                     std::span<const cl_event> wait_for) const {
    std::array<cl_mem, 2> input{buffers.input, buffers.input_imag};
    std::array<cl_mem, 2> output{buffers.output, buffers.output_imag};
    cl_event done = nullptr;
    check(clfftEnqueueTransform(handle_, direction(), 1, &queue, static_cast<cl_uint>(wait_for.size()),
                                wait_for.empty() ? nullptr : wait_for.data(), &done, input.data(),
                                is_in_place(problem_) ? nullptr : output.data(), nullptr),
          "clfftEnqueueTransform");
    return ocl::Event::adopt(done);
  }

 private:
  clfftDim dimensions() const { return static_cast<clfftDim>(problem_.lengths.size()); }
  clfftDirection direction() const { return is_forward(problem_) ? CLFFT_FORWARD : CLFFT_BACKWARD; }

  void set_layouts() const {
    Side input = input_side(problem_);
    Side output = output_side(problem_);
    if (input.offset != 0 || output.offset != 0) throw SkipCase("clFFT has no buffer offsets");
    check(clfftSetLayout(handle_, clfft_layout(input.format), clfft_layout(output.format)), "clfftSetLayout");
    check(clfftSetResultLocation(handle_, is_in_place(problem_) ? CLFFT_INPLACE : CLFFT_OUTOFPLACE),
          "clfftSetResultLocation");
    if (problem_.transposed) {
      std::swap(output.strides[0], output.strides[1]);
      check(clfftSetPlanTransposeResult(handle_, CLFFT_TRANSPOSED), "clfftSetPlanTransposeResult");
    }
    check(clfftSetPlanBatchSize(handle_, problem_.batch), "clfftSetPlanBatchSize");
    check(clfftSetPlanInStride(handle_, dimensions(), input.strides.data()), "clfftSetPlanInStride");
    check(clfftSetPlanOutStride(handle_, dimensions(), output.strides.data()), "clfftSetPlanOutStride");
    check(clfftSetPlanDistance(handle_, input.strides[kBatchAxis], output.strides[kBatchAxis]),
          "clfftSetPlanDistance");
  }

  void set_callback(const std::optional<fft::Callback>& callback, clfftCallbackType type, cl_mem data) const {
    if (!callback) return;
    check(clfftSetPlanCallback(handle_, callback->function.c_str(), callback->source.c_str(),
                               static_cast<int>(callback->local_bytes), type, &data, 1),
          "clfftSetPlanCallback");
  }

  std::shared_ptr<Setup> setup_ = Setup::join();
  fft::Problem problem_;  // clFFT keeps pointers to the callbacks' text
  clfftPlanHandle handle_ = 0;
};

}  // namespace

Transform plan_with_clfft(const PlanRequest& request) {
  if (request.options.no_scratch && !fft::environment_forbids_scratch()) {
    throw SkipCase("clFFT does without scratch memory only if CLFFT_REQUEST_LIB_NOMEMALLOC is set");
  }
  const auto plan = std::make_shared<ClfftPlan>(request);
  plan->bake(request);
  return {[plan](cl_command_queue queue, const fft::Buffers& buffers, std::span<const cl_event> wait_for) {
    return plan->enqueue(queue, buffers, wait_for);
  }};
}

}  // namespace clproof
