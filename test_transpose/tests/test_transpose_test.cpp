#include <gmock/gmock.h>

#include "clproof/ocl/api.hpp"
#include "testing/oclgrind.hpp"

namespace clproof::testing {
namespace {

using ::testing::HasSubstr;
using Words = std::vector<std::string>;

const PlantedFault kNoBarriers{"replace_source", R"(barrier\([A-Z_| ]*\))", "(void)0"};

Words test_transpose(Words arguments) {
  arguments.insert(arguments.begin(), {built("bin/test_transpose"), "--kernels", "portable", "--jobs", "1"});
  return arguments;
}

void expect_caught(const std::string& name, const PlantedFault& fault, const std::string& complaint) {
  const ProgramRun run = run_with_faults(test_transpose({name}), {fault});
  EXPECT_TRUE(run.fault_fired);
  EXPECT_EQ(run.exit_code, 1);
  EXPECT_THAT(run.output, HasSubstr(complaint));
}

TEST(TestTranspose, FailsWhenAKernelNeverRuns) {
  expect_caught("square.197x197_float", {"skip_kernel", "*"}, "the same bits as the input's");
}

TEST(TestTranspose, FailsWhenOneBitIsLost) {
  expect_caught("square.197x197_float", {"replace_source", R"((g_\d+[^;=]*\]) = (v_\d+);)", "$1 = $2 & ~1u;"},
                "the same bits");
}

TEST(TestTranspose, FailsWithoutBarriers) {
  expect_caught("square.256x256_float2", kNoBarriers, "the same bits");
}

TEST(TestTranspose, FailsOnAWriteToAGapOrPastTheEnd) {
  const auto writing = [](const std::string& address) {
    return PlantedFault{"replace_source", R"(get_group_id\(0\);)",
                        "$& ((global uint*)input_buffer)[" + address + "] = 0;"};
  };
  expect_caught("square.321x321_planar_float", writing("0"), "a gap in the data");
  expect_caught("square.197x197_float", writing("3 * 197 * 197"), "the guard zone after the data");
}

TEST(TestTranspose, FailsWhenACallbackIsCalledTwice) {
  expect_caught("thin.1000x1_float2", {"replace_source", R"(atomic_inc\(.*;)", "$& if (off == 7) $&"},
                "was called 2 times");
}

TEST(TestTranspose, FailsOnSloppyTwiddles) {
  expect_caught("fused.243x729_float2", {"replace_source", R"(= (t_\d+\[))", "= 1.000001f * $1"},
                "no error above");
}

TEST(TestTranspose, MeasuresTheExtraMemory) {
  const ProgramRun run = run_program(test_transpose({"small_matrix.211x307_float2", "--verbose"}));
  EXPECT_EQ(run.exit_code, 0);
  EXPECT_THAT(run.output, HasSubstr("extra memory 506.1 KiB of at most 1 MiB"));
}

TEST(TestTranspose, PassesOnAWeakDevice) {
  const ProgramRun run =
      run_with_faults(test_transpose({"--shape", "67x67", "given_shape.double", "--schedule", "gpu"}),
                      {{"device_number", std::to_string(CL_DEVICE_DOUBLE_FP_CONFIG), "0"},
                       {"device_number", std::to_string(CL_DEVICE_MAX_WORK_GROUP_SIZE), "3"},
                       {"device_number", std::to_string(CL_DEVICE_LOCAL_MEM_SIZE), "1024"}});
  EXPECT_TRUE(run.fault_fired);
  EXPECT_EQ(run.last_line(), "1 passed, 0 failed, 0 skipped") << run.output;
}

TEST(TestTranspose, ChecksAGivenProblem) {
  for (const char* problem :
       {"transpose,f32,37x101", "permute_complex,5x6x7,planar,order=2x0x1",
        "transpose_complex,9x7,out_of_place,out_pitch=11,twiddle=backward,pre,post_local"}) {
    const Words command = test_transpose({"--problem", problem});
    EXPECT_EQ(run_program(command).last_line(), "1 passed, 0 failed, 0 skipped") << problem;
    EXPECT_EQ(run_with_faults(command, {{"skip_kernel", "*"}}).exit_code, 1) << problem;
  }
}

TEST(TestTranspose, AFailingRandomPlanShowsItsDecision) {
  expect_caught("random_plan.001", {"skip_kernel", "*"}, " --decision ");
}

TEST(TestTranspose, RefusesAProblemOfAnotherSuite) {
  const ProgramRun run = run_program(test_transpose({"--problem", "dct2,f64,60x7"}));
  EXPECT_EQ(run.exit_code, 2);
  EXPECT_THAT(run.output, HasSubstr("test_dct --problem"));
}

TEST(TestTranspose, RefusesABadShape) {
  for (const char* shape : {"12", "0x5", "3x-4", "axb", "1x2x3x4", "99999999999x99999999999"}) {
    const ProgramRun run = run_program(test_transpose({"--shape", shape}));
    EXPECT_EQ(run.exit_code, 2) << shape;
    EXPECT_THAT(run.output, HasSubstr("ROWSxCOLUMNS"));
  }
}

TEST(TransposePasses, WideTilesAreRight) {
  const ProgramRun run = run_program({built("tests/transpose_passes_tests"), "--gtest_filter=WideTiles.*"});
  EXPECT_EQ(run.exit_code, 0) << run.output;
  if (run.output.find("SKIPPED") != std::string::npos) GTEST_SKIP() << run.output;
  EXPECT_THAT(run.output, HasSubstr("[  PASSED  ] 1 test."));
}

class TransposesUnderOclgrind : public ::testing::Test {
 protected:
  void SetUp() override {
    if (!has_oclgrind()) GTEST_SKIP() << "Oclgrind is not installed";
  }
};

TEST_F(TransposesUnderOclgrind, EveryPassIsClean) {
  // CTest would take a failure for a skip if its message showed a skipped test.
  const auto [run, complaints] =
      run_under_oclgrind({built("tests/transpose_passes_tests"), "--gtest_filter=-WideTiles.*"});
  EXPECT_EQ(run.exit_code, 0) << run.output;
  EXPECT_EQ(complaints, "");
}

TEST_F(TransposesUnderOclgrind, FusedAndPaddedCasesAreClean) {
  const auto [run, complaints] =
      run_under_oclgrind(test_transpose({"--no-isolate", "fused.150x150_float2", "fused.70x90_double2",
                                         "square.130x130_double2", "across.5000x3_planar_double"}));
  EXPECT_EQ(run.last_line(), "4 passed, 0 failed, 0 skipped") << run.output;
  EXPECT_EQ(complaints, "");
}

TEST_F(TransposesUnderOclgrind, ARaceIsNoticed) {
  EXPECT_THAT(run_under_oclgrind(test_transpose({"--no-isolate", "small_matrix.63x64_float"}), {kNoBarriers})
                  .complaints,
              HasSubstr("data race"));
}

}  // namespace
}  // namespace clproof::testing
