// What a failing transform leaves behind, in each of the three suites.

#include <gmock/gmock.h>

#include "testing/run_program.hpp"

namespace clproof::testing {
namespace {

using ::testing::AllOf;
using ::testing::HasSubstr;

class TransformReproducer : public ::testing::Test {
 protected:
  // Returns the suite's output, and checks that the program fails with the faults and passes without them.
  std::string reproduce(const std::string& suite, const std::string& problem,
                        const std::vector<PlantedFault>& faults) const {
    const ProgramRun run = run_with_faults(
        {built("bin/" + suite), "--problem", problem, "--kernels", "portable", "--results", folder_.path()},
        faults);
    EXPECT_THAT(run.output, HasSubstr("reproducer: problem.given.c failed with")) << problem;
    const ProgramRun healthy = run_c_program(folder_.file("reproducers/problem.given.c"));
    EXPECT_EQ(healthy.exit_code, 0) << problem << "\n" << healthy.output;
    return run.output;
  }

 private:
  TemporaryFolder folder_;
};

TEST_F(TransformReproducer, HasTheSmallestProblemThatFails) {
  EXPECT_THAT(reproduce("test_fft", "c2c,f32,24x20,batch=3,post", {{"skip_kernel", "fft_24_*"}}),
              HasSubstr("shrunk to --problem c2c,f32,24; the first wrong step is 1 of 1, fft_24_step1"));
}

TEST_F(TransformReproducer, NamesTheStepThatCrashes) {
  EXPECT_THAT(reproduce("test_dct", "dct2,f64,12x10,cpu_schedule", {{"crash_kernel", "*_step2"}}),
              HasSubstr("the first wrong step is 2 of 2"));
}

TEST_F(TransformReproducer, NamesTheFirstStepThatTheOptimiserSpoils) {
  const std::string output = reproduce(
      "test_fft", "c2c,f32,4x4,cpu_schedule",
      {{"replace_source", R"(_step2\([^{]*\{)", "$& SLIP;"},
       {"prepend_source", R"(#ifdef __OPTIMIZE__\n#define SLIP return\n#else\n#define SLIP\n#endif)"}});
  EXPECT_THAT(output,
              AllOf(HasSubstr("the first wrong step is 2 of 2"), HasSubstr("-cl-opt-disable cures it")));
}

// The fault is in a call that only the library makes, so the program keeps the problem as it is.
TEST(TransformProgram, ComputesEveryKindOfProblemAndSaysWhenItPasses) {
  for (const auto& [suite, problem] :
       {std::pair{"test_fft", "c2r,f64,10x6,batch=2,out_of_place,planar,pre,post"},
        {"test_fft", "r2c,f32,9x5x3,scale=0.5"},
        {"test_fft", "c2c,f32,97,batch=70,backward,in_offset=3"},
        {"test_fft", "c2r,shape=2x3x2x6x5,axes=3,in_strides=-120x40x20x5x1,in_offset=120,out_of_place"},
        {"test_fft",
         "correlate,shape=3x16,axes=1,in_extents=3x9,in_type=f16,out_type=bf16,any_batch,any_scale,post"},
        {"test_dct",
         "dct2,shape=3x8,axes=1,in_type=i16,out_type=f16,out_shifted,any_offsets,pre,out_of_place"},
        {"test_dct", "block_dct,f32,20x9"},
        {"test_transpose", "transpose_complex,f32,6x10,twiddle=forward,out_of_place,pre,post"},
        {"test_transpose", "permute,f64,3x4x5,order=2x0x1"}}) {
    const TemporaryFolder folder;
    const ProgramRun run = run_with_faults({built(std::string("bin/") + suite), "--problem", problem,
                                            "--kernels", "portable", "--results", folder.path()},
                                           {{"fail_call", "clGetKernelWorkGroupInfo", "-5"}});
    EXPECT_THAT(run.output, HasSubstr("problem.given.c passed, so it does not show the fault")) << problem;
    EXPECT_EQ(run_c_program(folder.file("reproducers/problem.given.c"), {}, {{"skip_kernel", "*"}}).exit_code,
              1);
  }
}

}  // namespace
}  // namespace clproof::testing
