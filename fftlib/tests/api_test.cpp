#include <future>
#include <limits>

#include "clproof/ocl/query.hpp"
#include "runtime/build_plan.hpp"
#include "tests/api_fixture.hpp"
#include "tests/refusal.hpp"

// What the API promises besides right numbers, which are test_fft's business.
namespace clproof::fft {
namespace {

using ::testing::HasSubstr;

TEST_F(Api, ThreadsShareAPlanAndMayBringTheirOwnScratch) {
  const Plan plan = plan_of({.lengths = {kNeedsScratch}});
  const auto work = [&](std::size_t position, bool own_scratch) {
    const ocl::Queue queue = ocl::create_queue(device_.context.get(), device_.id);
    const ocl::Buffer scratch =
        own_scratch ? ocl::create_buffer(device_.context.get(), plan.scratch_bytes()) : ocl::Buffer();
    const ocl::Buffer data = impulse(kNeedsScratch, position);
    ocl::wait(plan.enqueue(queue.get(), {.input = data.get(), .scratch = scratch.get()}));
    expect_spectrum_of_impulse(data, position);
  };
  work(1, true);
  std::vector<std::future<void>> threads(4);
  for (std::size_t i = 0; i < threads.size(); ++i)
    threads[i] = std::async(std::launch::async, work, i + 2, i == 0);
  for (std::future<void>& thread : threads) thread.get();
}

TEST_F(Api, ARunWithoutAnEventWaitsAndKeepsItsStepsInOrderOnAnyQueue) {
  const Plan plan = plan_of({.lengths = {kNeedsScratch}});
  const ocl::Buffer scratch = ocl::create_buffer(device_.context.get(), plan.scratch_bytes());
  const auto supported =
      ocl::device_info<cl_command_queue_properties>(device_.id, CL_DEVICE_QUEUE_PROPERTIES);
  for (const cl_command_queue_properties order : {0, CL_QUEUE_OUT_OF_ORDER_EXEC_MODE_ENABLE}) {
    const ocl::Queue queue = ocl::create_queue(device_.context.get(), device_.id, order & supported);
    const ocl::Buffer data = impulse(kNeedsScratch, 1);
    const auto gate = ocl::Event::create("clCreateUserEvent", clCreateUserEvent, device_.context.get());
    plan.submit(queue.get(), {.input = data.get(), .scratch = scratch.get()}, std::array{gate.get()});
    Values late(kNeedsScratch);
    late.at(7) = 1;
    ocl::write_buffer(device_.queue.get(), data.get(), std::as_bytes(std::span(late)));
    ocl::check(clSetUserEventStatus(gate.get(), CL_COMPLETE), "clSetUserEventStatus");
    ocl::finish(queue.get());
    expect_spectrum_of_impulse(data, 7);
  }
}

TEST_F(Api, WrongBuffersAreRefusedByName) {
  const Plan plan = plan_of(parse_problem("8,out_of_place,out_planar"));
  const ocl::OpenDevice other(device_.id);
  const ocl::Buffer foreign = ocl::create_buffer(other.context.get(), 64);
  const std::array buffers{impulse(8, 0), impulse(4, 0), impulse(4, 0)};
  cl_mem whole = buffers[0].get();
  cl_mem re = buffers[1].get();
  cl_mem im = buffers[2].get();
  const auto expect_refusal = [&](const Buffers& given, const char* words) {
    EXPECT_THAT([&] { plan.enqueue(device_.queue.get(), given); },
                IsRefused(ErrorKind::kInvalidBuffer, words));
  };
  expect_refusal({whole, nullptr, re}, "'output_imag' is missing");
  expect_refusal({im, nullptr, re, whole}, "'input' has 32 bytes, and the plan needs 64");
  expect_refusal({whole, nullptr, re, re}, "'output_imag' is the same as 'output'");
  expect_refusal({whole, nullptr, whole, im}, "'output' is the same as 'input'");
  expect_refusal({foreign.get(), nullptr, re, im}, "another context");
  EXPECT_THAT([&] { plan_of({.lengths = {4}}).enqueue(device_.queue.get(), {.input = re, .output = im}); },
              IsRefused(ErrorKind::kInvalidBuffer, "the plan is in place"));
}

TEST_F(Api, APlanDescribesItself) {
  const Plan plan = plan_of(parse_problem("8,batch=3"));
  ASSERT_EQ(plan.steps().size(), 1);
  EXPECT_THAT(plan.source(), HasSubstr(plan.steps()[0].kernel));
  EXPECT_THAT(plan.describe(), AllOf(HasSubstr("c2c,f32,8,batch=3"), HasSubstr(plan.steps()[0].kernel),
                                     HasSubstr("scratch 0 bytes")));
  EXPECT_EQ(outline(device_.id, parse_problem("8,batch=3")), "axes(direct)");
  EXPECT_THAT(plan.decision(), ::testing::StartsWith("axes(direct(radices="));
  EXPECT_THAT(plan.describe(), HasSubstr(plan.decision()));
  EXPECT_EQ(plan.fallback_reason(), "");
}

TEST_F(Api, AFaultyCallbackGivesTheBuildLog) {
  const Problem problem{
      .lengths = {4},
      .pre = Callback{"f", "float2 f(global void* a, uint i, global void* u) { return misspelt; }"}};
  EXPECT_THAT([&] { plan_of(problem); }, ::testing::ThrowsMessage<ocl::Error>(HasSubstr("misspelt")));
}

// The lengths take the three ways to a real result: in pairs, directly, and by Bluestein's algorithm.
TEST_F(Api, ImaginaryPartsThatSymmetryMakesZeroAreIgnored) {
  for (const std::size_t length : {16U, 15U, 107U}) {
    Values values(length / 2 + 1);
    values.front() = {1, std::numeric_limits<float>::quiet_NaN()};
    if (length % 2 == 0) values.back().imag(1e8F);
    const ocl::Buffer buffer = ocl::create_buffer(device_.context.get(), values.size() * sizeof(values[0]));
    ocl::write_buffer(device_.queue.get(), buffer.get(), std::as_bytes(std::span(values)));
    plan_of(parse_problem("c2r," + std::to_string(length)))
        .submit(device_.queue.get(), {.input = buffer.get()});
    std::vector<float> reals(length);
    ocl::read_buffer(device_.queue.get(), buffer.get(), std::as_writable_bytes(std::span(reals)));
    EXPECT_THAT(reals, ::testing::Each(::testing::FloatNear(1, 1e-5F))) << length;
  }
}

TEST_F(Api, PortableKernelsStandInForTunedOnesThatDoNotBuild) {
  if (!has_tuned_kernels(device_.id)) GTEST_SKIP() << "the device has no tuned kernels";
  const Plan plan =
      build_plan(device_.context.get(), device_.id, {.cache = nullptr}, [](const Target& target) {
        Kernel kernel(target.profile, "probe", Scalar::kFloat, 1, 1);
        kernel.statement(target.tuned ? "no such statement;" : ";");
        Recipe recipe("probe");
        recipe.add(kernel.finish(""));
        return recipe;
      });
  EXPECT_FALSE(plan.is_tuned());
  EXPECT_THAT(plan.fallback_reason(), HasSubstr("clBuildProgram"));
  EXPECT_THAT(plan.describe(), HasSubstr(plan.fallback_reason()));
}

}  // namespace
}  // namespace clproof::fft
