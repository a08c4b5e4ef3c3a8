#include <functional>
#include <thread>

#include "tests/api_fixture.hpp"
// After the fixture, which sets the OpenCL version.
#include "clproof/fft.h"

namespace clproof::fft {
namespace {

using ::testing::HasSubstr;

constexpr clproof_fft_dimension kLine{8, 1, 1};
constexpr clproof_fft_array kLineProblem{.size = sizeof(clproof_fft_array), .rank = 1, .dimensions = &kLine};

class CInterface : public Api {
 protected:
  ~CInterface() override { clproof_fft_destroy(plan_); }

  clproof_fft_status plan(const clproof_fft_array& problem, unsigned flags = CLPROOF_FFT_NO_CACHE) {
    return clproof_fft_plan_array(device_.context.get(), device_.id, &problem, flags, &plan_);
  }

  clproof_fft_status plan(const char* text, unsigned flags = CLPROOF_FFT_NO_CACHE) {
    return clproof_fft_plan_text(device_.context.get(), device_.id, text, flags, &plan_);
  }

  clproof_fft_status submit(clproof_fft_buffers buffers) {
    buffers.size = sizeof buffers;
    return clproof_fft_enqueue(plan_, device_.queue.get(), &buffers, 0, nullptr, nullptr);
  }

  void expect_refusal(clproof_fft_status got, clproof_fft_status wanted, const char* words) {
    EXPECT_EQ(got, wanted) << words;
    EXPECT_THAT(clproof_fft_last_error(), HasSubstr(words));
    EXPECT_EQ(plan_, nullptr);
  }

  clproof_fft_plan* plan_ = nullptr;
};

TEST_F(CInterface, AnExecutionWaitsForEventsAndOutlivesItsPlan) {
  ASSERT_EQ(plan(kLineProblem), CLPROOF_FFT_SUCCESS) << clproof_fft_last_error();
  EXPECT_EQ(submit({.input = impulse(7, 0).get()}), CLPROOF_FFT_INVALID_BUFFER);
  const ocl::Buffer data = impulse(8, 3);
  const clproof_fft_buffers buffers{.size = sizeof buffers, .input = data.get()};
  Gate gate(device_);
  cl_event done = nullptr;
  ASSERT_EQ(clproof_fft_enqueue(plan_, device_.queue.get(), &buffers, 1, gate.list().data(), &done),
            CLPROOF_FFT_SUCCESS);
  const ocl::Event owned = ocl::Event::adopt(done);
  clproof_fft_destroy(std::exchange(plan_, nullptr));
  cl_int state = CL_COMPLETE;
  clGetEventInfo(done, CL_EVENT_COMMAND_EXECUTION_STATUS, sizeof state, &state, nullptr);
  EXPECT_GT(state, CL_RUNNING);
  gate.open();
  ocl::wait(owned);
  expect_spectrum_of_impulse(data, 3);
}

TEST_F(CInterface, EveryMemberOfAProblemReachesThePlan) {
  const std::array<clproof_fft_dimension, 2> dimensions{{{2, -3, 1}, {3, 1, 2}}};
  const std::size_t axis = 1;
  const int kind = CLPROOF_FFT_DST3;
  const double scale = 0.5;
  ASSERT_EQ(plan({sizeof(clproof_fft_array), 2, dimensions.data(), 1, &axis, &kind, 3, 5, &scale,
                  CLPROOF_FFT_REAL, CLPROOF_FFT_REAL, CLPROOF_FFT_DOUBLE, CLPROOF_FFT_OUT_OF_PLACE,
                  CLPROOF_FFT_BACKWARD, CLPROOF_FFT_NORM_ORTHO, CLPROOF_FFT_PLAIN_ENDS},
                 CLPROOF_FFT_NO_CACHE | CLPROOF_FFT_PORTABLE),
            CLPROOF_FFT_SUCCESS)
      << clproof_fft_last_error();
  EXPECT_THAT(
      clproof_fft_describe(plan_),
      HasSubstr("dst3,f64,shape=2x3,axes=1,backward,norm=ortho,orthogonalize=no,scale=0.5,out_of_place,"
                "in_strides=-3x1,in_offset=3,out_strides=1x2,out_offset=5\n"));
  EXPECT_THAT(clproof_fft_describe(plan_), HasSubstr("portable kernels"));
}

TEST_F(CInterface, WindowsProductsCallbacksAndArgumentsReachThePlan) {
  const std::array<clproof_fft_dimension, 2> dimensions{{{3, 2, 2}, {4, 1, 1}}};
  const std::array<clproof_fft_window, 2> from{{{3, 0}, {2, 0}}};
  const std::array<clproof_fft_window, 2> to{{{3, 0}, {2, 1}}};
  const std::array<std::size_t, 2> one_value{0, 0};
  const std::size_t axis = 1;
  ASSERT_EQ(plan({.size = sizeof(clproof_fft_array),
                  .rank = 2,
                  .dimensions = dimensions.data(),
                  .axis_count = 1,
                  .axes = &axis,
                  .placement = CLPROOF_FFT_OUT_OF_PLACE,
                  .product = CLPROOF_FFT_CORRELATION,
                  .adjustable = CLPROOF_FFT_ANY_BATCH | CLPROOF_FFT_ANY_OFFSETS | CLPROOF_FFT_ANY_SCALE,
                  .in_windows = from.data(),
                  .out_windows = to.data(),
                  .spectrum_strides = one_value.data(),
                  .callback_source =
                      "float2 add(float2 v, uint i, uint j, global void* u, float s) { return v + s; }",
                  .post = "add",
                  .scalar_count = 1}),
            CLPROOF_FFT_SUCCESS)
      << clproof_fft_last_error();
  const double scale = 2;
  const double addend = 10;
  const clproof_fft_arguments arguments{sizeof arguments, 1, 2, 1, &scale, 1, &addend};
  clproof_fft_plan* adjusted = nullptr;
  ASSERT_EQ(clproof_fft_with(plan_, &arguments, &adjusted), CLPROOF_FFT_SUCCESS) << clproof_fft_last_error();
  clproof_fft_destroy(std::exchange(plan_, adjusted));
  const ocl::Buffer output = impulse(3, 0);
  ASSERT_EQ(submit({.input = impulse(4, 3).get(), .output = output.get(), .spectrum = impulse(1, 0).get()}),
            CLPROOF_FFT_SUCCESS);
  EXPECT_EQ(contents(output), (Values{1, {12, 10}, {10, 10}}));
}

TEST_F(CInterface, TextPlansTheOtherKindsOfProblem) {
  ASSERT_EQ(plan("transpose_complex,2x3,out_of_place"), CLPROOF_FFT_SUCCESS) << clproof_fft_last_error();
  EXPECT_EQ(clproof_fft_scratch_bytes(plan_), 0);
  const ocl::Buffer output = impulse(6, 0);
  ASSERT_EQ(submit({.input = impulse(6, 1).get(), .output = output.get()}), CLPROOF_FFT_SUCCESS);
  EXPECT_EQ(contents(output), (Values{0, 0, 1, 0, 0, 0}));
}

TEST_F(CInterface, BadArgumentsAreNamed) {
  using Change = std::function<void(clproof_fft_array&)>;
  for (const auto& [change, words] : std::initializer_list<std::pair<Change, const char*>>{
           {[](auto& problem) { problem.size = 0; }, "problem->size is 0"},
           {[](auto& problem) { problem.dimensions = nullptr; }, "'dimensions' is null"},
           {[](auto& problem) { problem.axis_count = 1; }, "'axes' is null"},
           {[](auto& problem) { problem.in_format = 5; }, "in_format"},
           {[](auto& problem) { problem.direction = -1; }, "direction"},
           {[](auto& problem) { problem.reserved = 1; }, "reserved"}}) {
    clproof_fft_array problem = kLineProblem;
    change(problem);
    expect_refusal(plan(problem), CLPROOF_FFT_INVALID_ARGUMENT, words);
  }
  expect_refusal(plan(kLineProblem, 1U << 20), CLPROOF_FFT_INVALID_ARGUMENT, "flags");
  expect_refusal(plan(nullptr), CLPROOF_FFT_INVALID_ARGUMENT, "'problem' is null");
  expect_refusal(submit({}), CLPROOF_FFT_INVALID_ARGUMENT, "'plan' is null");
  expect_refusal(plan({.size = sizeof(clproof_fft_array), .rank = SIZE_MAX, .dimensions = &kLine}),
                 CLPROOF_FFT_INVALID_PROBLEM, "at most 8 dimensions");
}

TEST_F(CInterface, EachRefusalHasItsStatusAndEachThreadItsMessage) {
  expect_refusal(plan("r2c,8,backward"), CLPROOF_FFT_INVALID_PROBLEM, "goes forward");
  expect_refusal(plan("1099511627776"), CLPROOF_FFT_TOO_LARGE, "allocates at most");
  expect_refusal(plan("131101", CLPROOF_FFT_NO_SCRATCH), CLPROOF_FFT_NEEDS_SCRATCH, "no-scratch");
  expect_refusal(plan("2,pre=f:0:no_such_type%20f", CLPROOF_FFT_NO_CACHE | CLPROOF_FFT_PORTABLE),
                 CLPROOF_FFT_OPENCL_ERROR, "no_such_type");
  std::thread([] { EXPECT_STREQ(clproof_fft_last_error(), ""); }).join();
  EXPECT_EQ(clproof_fft_last_opencl_error(), CL_BUILD_PROGRAM_FAILURE);
}

}  // namespace
}  // namespace clproof::fft
