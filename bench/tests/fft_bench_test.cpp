#include <gmock/gmock.h>

#include "testing/run_program.hpp"
#include "text/strings.hpp"

namespace clproof::testing {
namespace {

using ::testing::AllOf;
using ::testing::HasSubstr;
using ::testing::Not;

std::vector<std::string> fft_bench(const std::string& arguments) {
  std::vector<std::string> words = text::split(arguments, ' ');
  words.insert(words.begin(), built("bin/fft_bench"));
  return words;
}

TEST(FftBench, WritesATableACsvAndAChart) {
  const TemporaryFolder folder;
  const ProgramRun run =
      run_program(fft_bench("c2c,f32,16 c2r,f64,6x4,out_of_place --mib 1 --libraries clproof,fftw --csv " +
                            folder.file("a.csv") + " --svg " + folder.file("a.svg")));
  EXPECT_EQ(run.exit_code, 0) << run.output;
  EXPECT_THAT(run.output, HasSubstr("clproof  timed 2 of 2"));
  EXPECT_THAT(folder.read("a.csv"), HasSubstr("\"c2c,f32,16\",1048576,fftw,timed,"));
  EXPECT_THAT(folder.read("a.csv"), HasSubstr("fftw,refused,"));
  EXPECT_THAT(run.output, HasSubstr("\n  fftw: "));
  EXPECT_EQ(run_program({"/usr/bin/env", "xmllint", "--noout", folder.file("a.svg")}).exit_code, 0);
}

TEST(FftBench, ChartsGrowingBatchesOverTheAmountOfData) {
  const TemporaryFolder folder;
  run_program(fft_bench("16,batch=8 16,batch=256 --libraries fftw --svg " + folder.file("a.svg")));
  EXPECT_THAT(folder.read("a.svg"), AllOf(HasSubstr(">16<"), HasSubstr(">32 KiB<")));
  EXPECT_EQ(run_program({"/usr/bin/env", "xmllint", "--noout", folder.file("a.svg")}).exit_code, 0);
}

TEST(FftBench, TimesASecondPlanOnlyWhenAsked) {
  const auto output = [](const std::string& more) {
    return run_program(fft_bench("c2c,f32,16 --mib 1 --libraries clproof" + more)).output;
  };
  EXPECT_THAT(output(" --planning"), HasSubstr("from the disk caches"));
  EXPECT_THAT(output(""), Not(HasSubstr("from the disk caches")));
}

TEST(FftBench, JudgesBeforeItLoadsACachedProgram) {
  const auto run_with = [](std::vector<PlantedFault> faults) {
    faults.push_back({"fail_call", "clCreateProgramWithBinary", "-42"});
    return run_with_faults(fft_bench("c2c,f32,16 --mib 1 --libraries clproof --planning"), faults);
  };
  const auto loads_binary = ::testing::Contains(HasSubstr("clCreateProgramWithBinary"));
  EXPECT_THAT(run_with({}).fault_log, loads_binary);
  const ProgramRun wrong = run_with({{"skip_kernel", "*"}});
  EXPECT_EQ(wrong.exit_code, 1);
  EXPECT_THAT(wrong.fault_log, Not(loads_binary));
}

TEST(FftBench, DoesNotTimeAWrongResult) {
  const ProgramRun run =
      run_with_faults(fft_bench("c2c,f32,16 --mib 1 --libraries clproof"), {{"skip_kernel", "*"}});
  EXPECT_EQ(run.exit_code, 1);
  EXPECT_THAT(run.output, HasSubstr("wrong"));
  EXPECT_THAT(run.output, Not(HasSubstr("x copy")));
}

TEST(FftBench, ListsTheStandardSetAndSeededProblems) {
  const auto list = [](const std::string& arguments) { return run_program(fft_bench(arguments)).output; };
  EXPECT_EQ(text::split(text::trim(list("--list")), '\n').size(), 41U);
  EXPECT_EQ(list("--list --random 9 --seed 3"), list("--list --random 9 --seed 3"));
  EXPECT_NE(list("--list --random 9 --seed 3"), list("--list --random 9 --seed 4"));
  EXPECT_THAT(list("--list --random 9"), AllOf(HasSubstr(",batch="), HasSubstr(",out_of_place")));
  EXPECT_THAT(list("--list --random 9 --mib 8"), Not(HasSubstr(",batch=")));
}

TEST(FftBench, ChecksAndTimesEveryKindOfProblem) {
  const auto command = fft_bench(
      "transpose,f32,5x7 transpose_complex,f64,4x6,out_of_place permute,3x4x5,order=2x0x1 "
      "block_dct,f32,16x8,backward dst2xdct3,f32,4x2,orthonormal --mib 1 --samples 1 --libraries clproof");
  const ProgramRun right = run_program(command);
  EXPECT_EQ(right.exit_code, 0);
  EXPECT_THAT(right.output, HasSubstr("timed 5 of 5"));
  const ProgramRun wrong = run_with_faults(command, {{"skip_kernel", "*"}});
  EXPECT_EQ(wrong.exit_code, 1);
  EXPECT_THAT(wrong.output, HasSubstr("timed 0 of 5"));
}

TEST(FftBench, TimesArraysOnlyIfTheyAreRight) {
  const auto arguments =
      fft_bench("convolve,shape=4x8 r2c,shape=16,in_type=f16,out_type=f16 --mib 1 --libraries clproof");
  EXPECT_THAT(run_program(arguments).output, HasSubstr("timed 2 of 2"));
  EXPECT_THAT(run_with_faults(arguments, {{"skip_kernel", "*"}}).output, HasSubstr("timed 0 of 2"));
}

TEST(FftBench, VkfftGetsStridesAndConvolutionsRight) {
  const ProgramRun run = run_program(fft_bench(
      "20x12,batch=3,in_strides=1x32,in_distance=400,backward convolve_complex,shape=64,out_of_place "
      "c2r,20x12,batch=3,in_strides=1x16,out_strides=1x32,out_of_place convolve_complex,shape=16x32 "
      "--mib 1 --samples 1 --libraries vkfft"));
  if (run.output.find("this build has no") != std::string::npos) GTEST_SKIP() << run.output;
  EXPECT_THAT(run.output, HasSubstr("timed 4 of 4"));
}

TEST(FftBench, RefusesABadProfileBeforeItCalibrates) {
  const ProgramRun run = run_program(fft_bench("--calibrate --profile launch_bytes=nan"));
  EXPECT_EQ(run.exit_code, 2);
  EXPECT_THAT(run.output, AllOf(HasSubstr("--profile: 'nan'"), Not(HasSubstr("Calibrating"))));
}

TEST(FftBench, RefusesWhatItCannotTime) {
  for (const char* problem : {"16,planar", "16,pre", "shape=8,in_strides=2", "shape=8,post",
                              "shape=8,in_type=f16", "dct1,1", "dct2,8,in_strides=2", "transpose,4x4x4",
                              "transpose_complex,4x4,planar", "transpose_complex,4x4,twiddle=forward"}) {
    EXPECT_EQ(run_program(fft_bench(problem)).exit_code, 2) << problem;
  }
}

}  // namespace
}  // namespace clproof::testing
