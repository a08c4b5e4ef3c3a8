#include <gmock/gmock.h>

#include <algorithm>

#include "clproof/ocl/api.hpp"
#include "clproof/ocl/inventory.hpp"
#include "testing/oclgrind.hpp"

namespace clproof::testing {
namespace {

using ::testing::ContainsRegex;
using ::testing::HasSubstr;
using ::testing::Not;
using Words = std::vector<std::string>;

// Keeps 12 bits of each constant's fraction.
const PlantedFault kShortConstants{"replace_source", R"((0x1\.[0-9a-f]{3})[0-9a-f]+p)", "$1p"};

Words test_dct(Words arguments) {
  arguments.insert(arguments.begin(), {built("bin/test_dct"), "--kernels", "portable", "--jobs", "1"});
  return arguments;
}

Words dct_client(Words arguments) {
  arguments.insert(arguments.begin(), built("bin/dct_client"));
  return arguments;
}

void expect_caught(const Words& command, const PlantedFault& fault, const std::string& complaint) {
  const ProgramRun run = run_with_faults(command, {fault});
  EXPECT_TRUE(run.fault_fired);
  EXPECT_EQ(run.exit_code, 1);
  EXPECT_THAT(run.output, HasSubstr(complaint));
}

TEST(TestDct, FailsWhenAKernelNeverRuns) {
  expect_caught(test_dct({"block.64x64_float"}), {"skip_kernel", "*"}, "no error above");
  expect_caught(test_dct({"ieee1180.range_256_255", "--verbose"}), {"skip_kernel", "*"}, "IEEE 1180");
}

TEST(TestDct, FailsOnShortConstants) {
  expect_caught(test_dct({"ieee1180.range_5_5"}), kShortConstants, "no error above");
  expect_caught(test_dct({"dst4.30_float"}), kShortConstants, "no error above");
}

TEST(TestDct, ARecordOfWrongContractionExcusesOnlyWhatItsCureCures) {
  const Words command = test_dct({"block.64x64_float", "--schedule", "gpu", "--baseline",
                                  built("share/clproof/baselines/intel-cpu-2026/test_dct.csv")});
  // The constants get a factor that is 1 only after the pragma. Line feeds would end the fault.
  const ProgramRun cured =
      run_with_faults(command, {{"replace_source", R"(0x1\.[0-9a-f]+p-\d+f)", "(FACTOR * $&)"},
                                {"replace_source", "FP_CONTRACT OFF", "$&\r#undef FACTOR\r#define FACTOR 1"},
                                {"build_option", "-DFACTOR=2"}});
  EXPECT_EQ(cured.exit_code, 0) << cured.output;
  EXPECT_THAT(cured.output, HasSubstr("confused across a barrier"));
  expect_caught(command, kShortConstants, "no error above");
}

TEST(TestDct, FailsWithoutBarriers) {
  // A GPU's work-items that share a block work in step, so only a CPU is sure to show this.
  const auto is_cpu = [](const ocl::DeviceEntry& device) { return (device.type & CL_DEVICE_TYPE_CPU) != 0; };
  if (std::ranges::none_of(ocl::devices_of(ocl::list_platforms()), is_cpu))
    GTEST_SKIP() << "there is no CPU device";
  const ProgramRun run = run_with_faults(test_dct({"block.64x64_float", "cpu"}),
                                         {{"replace_source", R"(barrier\([A-Z_| ]*\))", "(void)0"}});
  EXPECT_TRUE(run.fault_fired);
  EXPECT_EQ(run.exit_code, 1) << run.output;
}

TEST(TestDct, FailsWhenTheInputOfAnOutOfPlaceTransformIsWritten) {
  expect_caught(test_dct({"block.5x3_float"}),
                {"replace_source", R"(get_group_id\(0\);)", "$& ((global float*)input_buffer)[4] = 9;"},
                "the input was overwritten");
}

TEST(TestDct, ChecksAGivenProblem) {
  for (const char* problem :
       {"dct2,f64,60x7", "dst4,3,out_of_place,out_strides=2", "block_dct,13x9,backward"}) {
    const ProgramRun run = run_program(test_dct({"--problem", problem}));
    EXPECT_EQ(run.last_line(), "1 passed, 0 failed, 0 skipped") << run.output;
    expect_caught(test_dct({"--problem", problem}), {"skip_kernel", "*"}, "0 passed, 1 failed");
  }
}

TEST(TestDct, AFailingRandomPlanShowsItsDecision) {
  expect_caught(test_dct({"random_plan.001"}), {"skip_kernel", "*"}, " --decision ");
}

TEST(TestDct, RefusesAProblemOfAnotherSuite) {
  const ProgramRun run = run_program(test_dct({"--problem", "transpose,f32,37x101"}));
  EXPECT_EQ(run.exit_code, 2);
  EXPECT_THAT(run.output, HasSubstr("test_transpose --problem"));
}

TEST(TestDct, PassesOnAWeakDevice) {
  const ProgramRun run =
      run_with_faults(test_dct({"block.64x64_float", "block.75x94_double_inverse"}),
                      {{"device_number", std::to_string(CL_DEVICE_DOUBLE_FP_CONFIG), "0"},
                       {"device_number", std::to_string(CL_DEVICE_MAX_WORK_GROUP_SIZE), "20"},
                       {"device_number", std::to_string(CL_DEVICE_LOCAL_MEM_SIZE), "1024"}});
  EXPECT_EQ(run.last_line(), "1 passed, 0 failed, 1 skipped") << run.output;
}

TEST(TestDct, PortableKernelsAreCleanUnderOclgrind) {
  if (!has_oclgrind()) GTEST_SKIP() << "Oclgrind is not installed";
  const auto [run, complaints] =
      run_under_oclgrind(test_dct({"--no-isolate", "block.101x67*", "block.5x3*", "dct1.12*", "dct2.32x24*",
                                   "dct3.34*", "dct4.63*", "dst1", "dst3", "dst4", "dct_mixed"}));
  EXPECT_EQ(run.last_line(), "10 passed, 0 failed, 0 skipped") << run.output;
  EXPECT_EQ(complaints, "");
}

TEST(DctClient, PrintsTheFirstRowsAndVerifies) {
  const ProgramRun run = run_program(dct_client({"-x", "9", "--height", "20", "-e"}));
  EXPECT_EQ(run.exit_code, 0);
  EXPECT_THAT(run.output,
              ContainsRegex("^block DCT of 16 x 24 .*\nInput\n([0-9]+ ){15}[0-9]+\nOutput\n.*\nPassed!\n$"));
}

TEST(DctClient, TakesTheInverseWithOrWithoutADigit) {
  EXPECT_THAT(run_program(dct_client({"-inv", "-e"})).output,
              ContainsRegex("^inverse block DCT of 64 x 64 .*Passed!"));
  EXPECT_THAT(run_program(dct_client({"--inverse", "1"})).output, HasSubstr("inverse"));
  EXPECT_THAT(run_program(dct_client({"-inv", "0"})).output, Not(HasSubstr("inverse")));
}

TEST(DctClient, TimesQuietly) {
  const ProgramRun run = run_program(dct_client({"-q", "-t", "-i", "3", "-e"}));
  EXPECT_THAT(run.output,
              ContainsRegex("^Passed!\n +Width +Height +Kernel .*\n +64 +64 +[0-9.]+ +[0-9.]+\n$"));
}

TEST(DctClient, NamesTheFirstMismatch) {
  expect_caught(dct_client({"-q", "-e"}), {"skip_kernel", "*"}, "the first mismatch is at x = 0, y = 0");
}

TEST(DctClient, RefusesBadSizes) {
  for (const Words& arguments :
       {Words{"-x", "0"}, {"-y", "-8"}, {"-x", "99999999999"}, {"-i", "0"}, {"-x", "65536", "-y", "65536"}}) {
    const ProgramRun run = run_program(dct_client(arguments));
    EXPECT_EQ(run.exit_code, 2) << run.output;
    EXPECT_THAT(run.output, HasSubstr(arguments[1]));
  }
  const ProgramRun run =
      run_with_faults(dct_client({"-x", "1024", "-y", "1024"}),
                      {{"device_number", std::to_string(CL_DEVICE_MAX_MEM_ALLOC_SIZE), "1000000"}});
  EXPECT_EQ(run.exit_code, 2);
  EXPECT_THAT(run.output, HasSubstr("too large"));
}

}  // namespace
}  // namespace clproof::testing
