// What our libclFFT promises beyond agreeing with the real one.

#include <gmock/gmock.h>

#include <atomic>
#include <complex>
#include <filesystem>
#include <numbers>
#include <thread>

#include "clproof/ocl/buffer.hpp"
#include "loaded_library.hpp"
#include "testing/run_program.hpp"
#include "text/strings.hpp"

namespace clproof::testing {
namespace {

using ::testing::HasSubstr;

class Clfft : public ::testing::Test {
 protected:
  void TearDown() override { CLFFT(library_, Teardown)(); }

  clfftPlanHandle plan_of(std::size_t length) const {
    clfftPlanHandle plan = 0;
    EXPECT_EQ(CLFFT(library_, CreateDefaultPlan)(&plan, device_.context.get(), CLFFT_1D, &length),
              CLFFT_SUCCESS);
    return plan;
  }

  clfftStatus bake(clfftPlanHandle plan) {
    return CLFFT(library_, BakePlan)(plan, 1, &queue_, nullptr, nullptr);
  }

  clfftStatus forward(clfftPlanHandle plan, cl_mem data, cl_event after = nullptr, cl_event* done = nullptr) {
    return CLFFT(library_, EnqueueTransform)(plan, CLFFT_FORWARD, 1, &queue_, after == nullptr ? 0 : 1,
                                             after == nullptr ? nullptr : &after, done, &data, nullptr,
                                             nullptr);
  }

  ocl::Buffer impulse_at_1(std::size_t length) const {
    std::vector<float> values(2 * length);
    values[2] = 1;
    return upload(device_, values);
  }

  bool is_spectrum_of_impulse(const ocl::Buffer& buffer) const {
    const std::vector<float> values = download<float>(device_, buffer);
    for (std::size_t i = 0; i < values.size(); i += 2) {
      const double angle =
          -2 * std::numbers::pi * static_cast<double>(i) / static_cast<double>(values.size());
      if (!(std::abs(std::complex<double>(values[i], values[i + 1]) - std::polar(1.0, angle)) < 1e-5))
        return false;
    }
    return true;
  }

  LoadedLibrary library_ = LoadedLibrary::ours();
  ocl::OpenDevice device_ = open_best_device();
  cl_command_queue queue_ = device_.queue.get();
};

TEST_F(Clfft, ExportsThe33FunctionsAlone) {
  const auto symbols =
      text::split(text::trim(run_program({"nm", "-D", "--defined-only", library_.file()}).output), '\n');
  EXPECT_THAT(symbols, ::testing::AllOf(::testing::SizeIs(33), ::testing::Each(HasSubstr(" T clfft"))));
  EXPECT_THAT(run_program({"readelf", "-d", library_.file()}).output, HasSubstr("[libclFFT.so.2]"));
}

TEST_F(Clfft, AnOutOfPlacePlanMayWriteOverItsInput) {
  const clfftPlanHandle plan = plan_of(16);
  CLFFT(library_, SetResultLocation)(plan, CLFFT_OUTOFPLACE);
  const ocl::Buffer data = impulse_at_1(16);
  cl_mem both = data.get();
  EXPECT_EQ(CLFFT(library_, EnqueueTransform)(plan, CLFFT_FORWARD, 1, &queue_, 0, nullptr, nullptr, &both,
                                              &both, nullptr),
            CLFFT_SUCCESS);
  EXPECT_TRUE(is_spectrum_of_impulse(data));
}

TEST_F(Clfft, TheOutputMayBeASubBufferThatOverlapsTheInput) {
  constexpr std::size_t kLength = 1 << 16;
  const clfftPlanHandle plan = plan_of(kLength);
  CLFFT(library_, SetResultLocation)(plan, CLFFT_OUTOFPLACE);
  const ocl::Buffer parent = impulse_at_1(2 * kLength);
  const ocl::Buffer part =
      ocl::create_sub_buffer(parent.get(), device_.facts.base_alignment_bytes, kLength * sizeof(cl_float2));
  cl_mem input = parent.get();
  cl_mem output = part.get();
  EXPECT_EQ(CLFFT(library_, EnqueueTransform)(plan, CLFFT_FORWARD, 1, &queue_, 0, nullptr, nullptr, &input,
                                              &output, nullptr),
            CLFFT_SUCCESS);
  EXPECT_TRUE(is_spectrum_of_impulse(part));
}

TEST_F(Clfft, RefusesADirectionThatIsNone) {
  const ocl::Buffer buffer = impulse_at_1(4);
  cl_mem data = buffer.get();
  for (const auto direction : {clfftDirection{}, ENDDIRECTION}) {
    EXPECT_EQ(CLFFT(library_, EnqueueTransform)(plan_of(4), direction, 1, &queue_, 0, nullptr, nullptr, &data,
                                                nullptr, nullptr),
              CLFFT_INVALID_ARG_VALUE);
  }
}

TEST_F(Clfft, ChecksTheReturnTypeOfAPreCallbackAlone) {
  const auto bake_with = [&](clfftCallbackType type, const char* source) {
    const clfftPlanHandle plan = plan_of(2);
    CLFFT(library_, SetPlanCallback)(plan, "f", source, 0, type, nullptr, 0);
    return bake(plan);
  };
  EXPECT_EQ(bake_with(PRECALLBACK, "float f(global void* a, uint i, global void* u) { return 1; }"),
            CLFFT_BUILD_PROGRAM_FAILURE);
  EXPECT_EQ(
      bake_with(POSTCALLBACK, "float2 f(global void* a, uint i, global void* u, float2 v) { return v; }"),
      CLFFT_SUCCESS);
}

TEST_F(Clfft, AnswersNullPointersAndStaleHandles) {
  clfftPlanHandle plan = plan_of(8);
  const std::size_t length = 8;
  EXPECT_EQ(CLFFT(library_, CreateDefaultPlan)(nullptr, device_.context.get(), CLFFT_1D, &length),
            CLFFT_INVALID_HOST_PTR);
  EXPECT_EQ(CLFFT(library_, CreateDefaultPlan)(&plan, device_.context.get(), CLFFT_1D, nullptr),
            CLFFT_INVALID_HOST_PTR);
  EXPECT_EQ(CLFFT(library_, CreateDefaultPlan)(&plan, nullptr, CLFFT_1D, &length), CLFFT_INVALID_CONTEXT);
  EXPECT_EQ(CLFFT(library_, GetVersion)(nullptr, nullptr, nullptr), CLFFT_INVALID_HOST_PTR);
  EXPECT_EQ(CLFFT(library_, GetPlanBatchSize)(plan, nullptr), CLFFT_INVALID_HOST_PTR);
  EXPECT_EQ(CLFFT(library_, DestroyPlan)(nullptr), CLFFT_INVALID_HOST_PTR);
  EXPECT_EQ(CLFFT(library_, SetPlanCallback)(plan, nullptr, "", 0, PRECALLBACK, nullptr, 0),
            CLFFT_INVALID_ARG_VALUE);
  EXPECT_EQ(CLFFT(library_, BakePlan)(plan, 1, nullptr, nullptr, nullptr), CLFFT_INVALID_COMMAND_QUEUE);
  EXPECT_EQ(CLFFT(library_, BakePlan)(plan, 2, &queue_, nullptr, nullptr), CLFFT_NOTIMPLEMENTED);
  EXPECT_EQ(CLFFT(library_, BakePlan)(
                plan, 1, &queue_, [](clfftPlanHandle, void*) {}, nullptr),
            CLFFT_NOTIMPLEMENTED);
  EXPECT_EQ(forward(plan, nullptr), CLFFT_INVALID_MEM_OBJECT);
  EXPECT_EQ(forward(plan, impulse_at_1(7).get()), CLFFT_INVALID_MEM_OBJECT);

  CLFFT(library_, Teardown)();
  EXPECT_NE(plan_of(8), plan);
  EXPECT_EQ(bake(plan), CLFFT_INVALID_PLAN);
}

TEST_F(Clfft, RefusesAtBakingWhatCannotRun) {
  const clfftPlanHandle plan = plan_of(8);
  CLFFT(library_, SetPlanTransposeResult)(plan, CLFFT_TRANSPOSED);
  EXPECT_EQ(bake(plan), CLFFT_TRANSPOSED_NOTIMPLEMENTED);
  CLFFT(library_, SetPlanDim)(plan, CLFFT_2D);
  EXPECT_EQ(bake(plan), CLFFT_INVALID_PLAN);
  EXPECT_EQ(bake(plan_of(std::size_t{1} << 44)), CLFFT_INVALID_BUFFER_SIZE);
  const clfftPlanHandle faulty = plan_of(8);
  CLFFT(library_, SetPlanCallback)(faulty, "f", "not OpenCL C", 0, PRECALLBACK, nullptr, 0);
  EXPECT_EQ(bake(faulty), CLFFT_BUILD_PROGRAM_FAILURE);
}

TEST_F(Clfft, TakesAPrimeLengthAndWaitsForEvents) {
  const ocl::Buffer data = impulse_at_1(101);
  const auto gate = ocl::Event::create("clCreateUserEvent", clCreateUserEvent, device_.context.get());
  cl_event done = nullptr;
  ASSERT_EQ(forward(plan_of(101), data.get(), gate.get(), &done), CLFFT_SUCCESS);
  clFlush(queue_);
  cl_int state = CL_COMPLETE;
  clGetEventInfo(done, CL_EVENT_COMMAND_EXECUTION_STATUS, sizeof state, &state, nullptr);
  EXPECT_GT(state, CL_RUNNING);
  clSetUserEventStatus(gate.get(), CL_COMPLETE);
  ocl::wait(ocl::Event::adopt(done));
  EXPECT_TRUE(is_spectrum_of_impulse(data));
}

TEST_F(Clfft, ThreadsShareAPlanAndMakeTheirOwn) {
  const clfftPlanHandle shared = plan_of(16);
  std::atomic<int> right = 0;
  const auto work = [&] {
    for (int round = 0; round < 10; ++round) {
      clfftPlanHandle own = 0;
      CLFFT(library_, CopyPlan)(&own, device_.context.get(), shared);
      const ocl::Buffer data = impulse_at_1(16);
      if (forward(round == 5 ? own : shared, data.get()) == CLFFT_SUCCESS && is_spectrum_of_impulse(data))
        ++right;
      CLFFT(library_, DestroyPlan)(&own);
    }
  };
  { const std::array threads{std::jthread(work), std::jthread(work), std::jthread(work)}; }
  EXPECT_EQ(right, 30);
}

TEST_F(Clfft, FollowsTheCachePathAndDumpsKernels) {
  const TemporaryFolder folder;
  const auto before = std::filesystem::current_path();
  std::filesystem::current_path(folder.path());
  setenv("CLFFT_CACHE_PATH", folder.file("cache").c_str(), 1);
  clfftSetupData setup;
  clfftInitSetupData(&setup);
  setup.debugFlags = CLFFT_DUMP_PROGRAMS;
  CLFFT(library_, Setup)(&setup);
  unsetenv("CLFFT_CACHE_PATH");
  const clfftPlanHandle plan = plan_of(16);
  EXPECT_EQ(forward(plan, impulse_at_1(16).get()), CLFFT_SUCCESS);
  std::filesystem::current_path(before);
  EXPECT_THAT(folder.read("clfft.kernel." + std::to_string(plan) + ".forward.cl"), HasSubstr("kernel"));
  EXPECT_FALSE(std::filesystem::is_empty(folder.file("cache")));
}

TEST_F(Clfft, NeedsLittleScratchWhenAskedTo) {
  constexpr std::size_t kLength = 1 << 20;
  const clfftPlanHandle plan = plan_of(kLength);
  const ocl::Buffer data = impulse_at_1(kLength);
  setenv("CLFFT_REQUEST_LIB_NOMEMALLOC", "1", 1);
  EXPECT_EQ(forward(plan, data.get()), CLFFT_SUCCESS);
  unsetenv("CLFFT_REQUEST_LIB_NOMEMALLOC");
  std::size_t bytes = 0;
  EXPECT_EQ(CLFFT(library_, GetTmpBufSize)(plan, &bytes), CLFFT_SUCCESS);
  EXPECT_LE(bytes, 1 << 20);
  EXPECT_TRUE(is_spectrum_of_impulse(data));
}

}  // namespace
}  // namespace clproof::testing
