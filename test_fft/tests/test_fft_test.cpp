// test_fft as a user runs it, on drivers with planted faults, on weak devices and under Oclgrind.

#include <gmock/gmock.h>

#include <algorithm>
#include <regex>

#include "clproof/ocl/api.hpp"
#include "testing/oclgrind.hpp"

namespace clproof::testing {
namespace {

using ::testing::HasSubstr;
using Words = std::vector<std::string>;

Words test_fft(Words arguments) {
  arguments.insert(arguments.begin(), {built("bin/test_fft"), "--kernels", "portable", "--jobs", "1"});
  return arguments;
}

void expect_caught(const Words& arguments, const PlantedFault& fault, const std::string& complaint) {
  const ProgramRun run = run_with_faults(test_fft(arguments), {fault});
  EXPECT_TRUE(run.fault_fired);
  EXPECT_EQ(run.exit_code, 1);
  EXPECT_THAT(run.output, HasSubstr(complaint));
  EXPECT_THAT(run.last_line(), ::testing::StartsWith("0 passed")) << run.output;
}

// Runs `statement` in the suite's own callback, whose text is known, so that no test depends on the
// library's.
PlantedFault in_callback(const std::string& statement) {
  return {"replace_source", "uint code = atomic_inc", statement + " uint code = atomic_inc"};
}

TEST(TestFft, FailsWhenNoKernelRuns) {
  expect_caught({"length.c2c_f32_16", "checksum.small", "concurrency.enqueued_twice"}, {"skip_kernel", "*"},
                "0 passed, 3 failed");
}

TEST(TestFft, FailsOnAnArrayWithASlightlyWrongTwiddle) {
  expect_caught({"array.middle_axis"}, {"replace_source", R"((0x[0-9a-f]\.[0-9a-f]{3})[0-9a-f]+p)", "$1p"},
                "at element [");
}

TEST(TestFft, FailsOnOneSlightlyWrongValue) {
  expect_caught({"--problem", "16,batch=300,post"}, in_callback("if (off == 4000) v.x += 0.0001f;"),
                "largest error, at batch 250, element (0)");
}

TEST(TestFft, FailsOnDoubleResultsOfFloatAccuracy) {
  expect_caught({"--problem", "f64,4,batch=1024,post"}, in_callback("v.x = (float)v.x;"), "largest error");
}

TEST(TestFft, FailsOnStrayWritesAndMiscountedCallbacks) {
  const ProgramRun run = run_with_faults(
      test_fft({"--problem", "4,batch=1024,in_strides=2,pre"}),
      {in_callback("if (off == 6) { ((global float2*)in)[7] = 0; ((global float2*)in)[8191] = 0; "
                   "atomic_inc((global uint*)user + 6); }")});
  EXPECT_EQ(run.exit_code, 1);
  EXPECT_THAT(run.output, HasSubstr("a gap between the elements was overwritten"));
  EXPECT_THAT(run.output, HasSubstr("the guard zone after the data was overwritten"));
  EXPECT_THAT(run.output, HasSubstr("2 calls for offset 6"));
}

TEST(TestFft, FailsOnAWritePastTheScratch) {
  expect_caught({"length.c2c_f32_262144"}, {"stray_write", "*", "0"}, "the guard zone after the scratch");
}

TEST(TestFft, FailsOnAddressesCutTo32Bits) {
  expect_caught({"wide_address.one_pass"}, {"replace_source", "ulong off", "uint off"}, "values wrong");
}

TEST(TestFft, FailsWhenTheInputIsWritten) {
  expect_caught(
      {"--problem", "4,batch=1024,out_of_place,pre"},
      {"replace_source", R"(return (\(\(global float2\*\)in\)\[off\]) \* weight)", "return $1 *= weight"},
      "the input was overwritten");
}

TEST(TestFft, PassesOnASmallDeviceAndSkipsWhatItLacks) {
  const auto answer = [](cl_device_info query, const char* value) {
    return PlantedFault{"device_number", std::to_string(query), value};
  };
  const ProgramRun run = run_with_faults(test_fft({"shape.real_4096", "length.c2c_f64_7"}),
                                         {answer(CL_DEVICE_MAX_WORK_GROUP_SIZE, "64"),
                                          answer(CL_DEVICE_LOCAL_MEM_SIZE, "16384"),
                                          answer(CL_DEVICE_DOUBLE_FP_CONFIG, "0"),
                                          {"device_text", std::to_string(CL_DEVICE_EXTENSIONS), "none"}});
  EXPECT_EQ(run.last_line(), "1 passed, 0 failed, 1 skipped") << run.output;
}

TEST(TestFft, Has257HugeCasesThatAreDisabled) {
  const auto list = [](const char* last) {
    return run_program({built("bin/test_fft"), "--gtest_filter=*huge_1D*", last, "--list"});
  };
  EXPECT_EQ(std::ranges::count(list("--gtest_also_run_disabled_tests").output, '\n'), 257);
  EXPECT_EQ(list("--tier=full").exit_code, 2);
}

TEST(TestFft, HugeCasesShareAReferenceAndFailOnWrongResults) {
  const Words cases{"huge_1D.c2c_f32_100000", "huge_1D.c2c_f32_100000_batch_3_planar_backward",
                    "--gtest_also_run_disabled_tests"};
  const ProgramRun run = run_program(test_fft(cases), {{"CLFFT_REQUEST_LIB_NOMEMALLOC", "1"}});
  EXPECT_EQ(run.last_line(), "2 passed, 0 failed, 0 skipped") << run.output;
  expect_caught(cases, {"skip_kernel", "*"}, "0 passed, 2 failed");
}

TEST(TestFft, HonoursNoScratchModeFromTheEnvironment) {
  const ProgramRun run = run_program(test_fft({"--problem", "c2c,f32,131101", "problem.given"}),
                                     {{"CLFFT_REQUEST_LIB_NOMEMALLOC", "1"}});
  EXPECT_THAT(run.last_line(), HasSubstr("0 passed, 0 failed")) << run.output;
  EXPECT_EQ(run.exit_code, 77);
}

// The arguments that a result shows for its replay.
Words replay_in(const std::string& output) {
  std::smatch found;
  if (!std::regex_search(output, found, std::regex("--problem '?([^ ']+)'? --decision '([^']+)'"))) return {};
  return {"--problem", found[1], "--decision", found[2]};
}

TEST(TestFft, AFailingRandomPlanShowsTheArgumentsThatReplayIt) {
  const TemporaryFolder folder;
  const auto kernels_of = [&](Words arguments, const std::string& name) {
    arguments.insert(arguments.end(), {"--results", folder.file(name)});
    const ProgramRun run = run_with_faults(test_fft(arguments), {{"skip_kernel", "*"}});
    EXPECT_EQ(run.exit_code, 1) << run.output;
    return std::pair(folder.read(name + "/reproducers/" + name + ".cl"), replay_in(run.output));
  };
  const auto [drawn, replay] = kernels_of({"random_plan.000"}, "random_plan.000");
  ASSERT_EQ(replay.size(), 4U);
  EXPECT_THAT(drawn, HasSubstr(replay[3]));
  EXPECT_EQ(kernels_of(replay, "problem.given").first, drawn);
}

TEST(TestFft, ARandomPlanThatCrashesLeavesItsReplayBehind) {
  const TemporaryFolder folder;
  const ProgramRun run =
      run_with_faults(test_fft({"random_plan.000", "--results", folder.path()}), {{"crash_kernel", "*"}});
  EXPECT_EQ(run.exit_code, 1);
  EXPECT_EQ(replay_in(folder.read("reproducers/random_plan.000.txt")).size(), 4U) << run.output;
}

TEST(TestFft, ADecisionThatDoesNotSuitTheProblemIsSkippedWithTheReason) {
  const ProgramRun run = run_program(test_fft({"--problem", "64", "--decision", "no_such_solver"}));
  EXPECT_EQ(run.exit_code, 77);
  EXPECT_THAT(run.output, HasSubstr("'no_such_solver' is not among the candidates"));
}

TEST(TestFft, SaysWhyTunedKernelsDidNotBuild) {
  const ProgramRun run = run_with_faults(
      {built("bin/test_fft"), "--jobs", "1", "--verbose", "--problem", "2", "problem.given_tuned"},
      {{"fail_call", "clBuildProgram", "-6", "1"}});
  if (run.output.find("there are no tuned kernels") != std::string::npos) GTEST_SKIP() << run.output;
  EXPECT_EQ(run.exit_code, 1);
  EXPECT_THAT(run.output, ::testing::ContainsRegex("so portable ones ran: .*CL_OUT_OF_HOST_MEMORY"));
}

TEST(TestFft, RefusesBadOptions) {
  for (const Words& arguments : {Words{"--problem", "c2c,0"},
                                 {"--problem", ""},
                                 {"--library", "nofft"},
                                 {"--problem", "dct2,8"},
                                 {"--problem", "8,plan_seed=x"},
                                 {"--decision", "direct"}}) {
    EXPECT_EQ(run_program(test_fft(arguments)).exit_code, 2) << arguments[1];
  }
}

TEST(TestFft, JudgesOtherLibrariesAndSkipsWhatTheyRefuse) {
  for (const char* library : {"clfft", "vkfft"}) {
    const ProgramRun run = run_program(test_fft({"--library", library, "length.c2c_f32_16", "no_scratch"}));
    if (run.output.find("this build has no") != std::string::npos) GTEST_SKIP() << run.output;
    EXPECT_EQ(run.last_line(), "1 passed, 0 failed, 1 skipped") << run.output;
    expect_caught({"--library", library, "length.c2c_f32_2"}, {"skip_kernel", "*"},
                  std::string(library) + " or the driver failed 1 case");
  }
}

// A small simulated device, so that short lengths take several passes.
// Its 31 columns lie in rows of 32.
TEST(TestFft, ALongRealLineWithIdleColumnsPasses) {
  const ProgramRun run =
      run_with_faults(test_fft({"--problem", "c2r,f32,1920,batch=3,gpu_schedule", "--decision",
                                "axes(real_split(across=32))"}),
                      {{"device_number", std::to_string(CL_DEVICE_LOCAL_MEM_SIZE), "8192"}});
  EXPECT_EQ(run.last_line(), "1 passed, 0 failed, 0 skipped") << run.output;
}

class UnderOclgrind : public ::testing::TestWithParam<const char*> {
 protected:
  void SetUp() override {
    if (!has_oclgrind()) GTEST_SKIP() << "Oclgrind is not installed";
  }

  static SimulatedRun simulate(const std::string& problem, const std::vector<PlantedFault>& faults = {}) {
    return run_under_oclgrind(test_fft({"--no-isolate", "--problem", problem, "--device", "Oclgrind"}),
                              faults);
  }
};

TEST_P(UnderOclgrind, PortableKernelsAreClean) {
  const auto [run, complaints] = simulate(GetParam());
  EXPECT_EQ(run.last_line(), "1 passed, 0 failed, 0 skipped") << run.output;
  EXPECT_EQ(complaints, "");
}

// Its 16 KiB of local memory hold 2048 floats, so longer lines go through it in parts.
TEST_F(UnderOclgrind, KernelsForLargeProblemsAreCleanOnSmallOnes) {
  for (const auto& [problem, decision] : std::vector<std::pair<const char*, const char*>>{
           {"c2c,f32,2560,batch=2,pre,post", "axes(direct)"},
           {"c2c,f64,523,batch=3,backward", "axes(bluestein)"},
           {"c2c,f32,512x6,batch=2", "planes(plane)"},
           {"c2c,f64,12x72,batch=2,out_of_place,backward", "planes(sheets)"},
           {"r2c,f32,16x96,batch=3", "planes(sheets)"},
           {"c2r,f32,15x75,batch=3,out_of_place,post", "planes(sheets)"},
           {"c2c,f32,48x48x3,batch=2,pre", "volumes(sheets)"},
           {"r2c,f64,1925,batch=3", "axes(real_split(across=25))"}}) {
    SCOPED_TRACE(problem);
    const auto [run, complaints] = run_under_oclgrind(
        test_fft({"--no-isolate", "--problem", problem, "--decision", decision, "--device", "Oclgrind"}));
    EXPECT_EQ(run.last_line(), "1 passed, 0 failed, 0 skipped") << run.output;
    EXPECT_EQ(complaints, "");
  }
}

TEST_F(UnderOclgrind, ADroppedBarrierIsReported) {
  const SimulatedRun run =
      simulate("512,batch=9,gpu_schedule", {{"replace_source", R"(barrier\([A-Z_| ]*\))", "(void)0"}});
  EXPECT_THAT(run.complaints, HasSubstr("data race"));
}

INSTANTIATE_TEST_SUITE_P(
    TestFft, UnderOclgrind,
    ::testing::Values(
        "c2c,f32,360,batch=13,gpu_schedule", "c2c,f64,4096,backward,gpu_schedule",
        "c2c,f32,97,batch=43,planar,gpu_schedule", "c2c,f32,83,batch=51,pre_local,post_local,gpu_schedule",
        "r2c,f32,42x25,batch=4,gpu_schedule", "c2r,f32,83,batch=51,gpu_schedule",
        "c2r,f64,15x14x20,out_of_place,in_planar,gpu_schedule", "c2c,f32,60x70,transposed,gpu_schedule",
        "c2c,f64,19683,no_scratch,post,gpu_schedule", "c2c,f32,4099,gpu_schedule",
        "c2c,f32,360,batch=13,cpu_schedule", "c2r,f32,34x25,batch=5,cpu_schedule",
        "r2c,shape=12x35x10,axes=2x0,backward,out_of_place,in_strides=-350x10x-1,in_offset=3859",
        "c2c,f64,6000,out_of_place,in_strides=2,out_offset=3,post,cpu_schedule"));

}  // namespace
}  // namespace clproof::testing
