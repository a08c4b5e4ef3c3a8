#include <gmock/gmock.h>

#include "testing/run_program.hpp"
#include "text/strings.hpp"

namespace clproof::testing {
namespace {

using ::testing::ContainsRegex;
using ::testing::HasSubstr;

std::vector<std::string> command(const std::string& program, const std::string& arguments) {
  std::vector<std::string> words = text::split(arguments, ' ');
  words.insert(words.begin(), built("bin/" + program));
  return words;
}

class ClfftExample : public ::testing::TestWithParam<const char*> {};

TEST_P(ClfftExample, Passes) {
  const ProgramRun run = run_program(command("fft_client", GetParam()));
  EXPECT_EQ(run.exit_code, 0) << run.output;
  EXPECT_EQ(run.last_line(), "Client Test *****PASS*****");
  if (std::string(GetParam()).ends_with("-p 50")) {
    EXPECT_THAT(run.output, ContainsRegex("Gflops.*\n.*\noverall +[1-9][0-9]+ .*\ncopy of"));
  }
}

INSTANTIATE_TEST_SUITE_P(FftClient, ClfftExample,
                         ::testing::Values("-x 16", "-x 50 -y 100 --double",
                                           "-x 1024 --inLayout 2 --outLayout 2 --isX 2 --osX 3",
                                           "-x 192 -y 108 --inLayout 5 --outLayout 3", "-x 512 -b 100 -p 50",
                                           "-x 512 -y 512 --double -p 50"));

TEST(FftClient, FailsOnAWrongResultEvenWhenProfiling) {
  const ProgramRun run = run_with_faults(command("fft_client", "-x 16 -p 5"), {{"skip_kernel", "*"}});
  EXPECT_EQ(run.exit_code, 1);
  EXPECT_EQ(run.last_line(), "Client Test *****FAIL*****");
}

TEST(FftClient, HonoursNoScratchModeFromTheEnvironment) {
  const ProgramRun run =
      run_program(command("fft_client", "-x 1000003"), {{"CLFFT_REQUEST_LIB_NOMEMALLOC", "1"}});
  EXPECT_EQ(run.exit_code, 2);
  EXPECT_THAT(run.output, HasSubstr("no-scratch"));
}

class Verdict : public ::testing::TestWithParam<const char*> {};

// With --library clfft, the library is the drop-in.
TEST_P(Verdict, NeverComesFromACachedProgram) {
  const TemporaryFolder folder;
  const Environment caches{{"CLPROOF_CACHE_DIR", folder.path()},
                           {"CLFFT_CACHE_PATH", folder.path()},
                           {"LD_LIBRARY_PATH", built("lib/clfft")}};
  std::vector<std::string> words = text::split(GetParam(), ' ');
  words[0] = built("bin/" + words[0]);
  const ProgramRun before = run_program(words, caches);
  if (before.output.find("this build has no") != std::string::npos) GTEST_SKIP() << before.output;
  ASSERT_EQ(before.exit_code, 0) << before.output;
  const ProgramRun after = run_with_faults(words, {{"replace_source", " - v_", " + v_"}}, caches);
  EXPECT_TRUE(after.fault_fired);
  EXPECT_EQ(after.exit_code, 1) << after.output;
}

INSTANTIATE_TEST_SUITE_P(EveryProgram, Verdict,
                         ::testing::Values("fft_client -x 4", "fft_client -x 4 --library clfft",
                                           "test_fft --kernels portable length.c2c_f32_2",
                                           "test_fft --kernels portable --library clfft length.c2c_f32_2",
                                           "fft_bench 4 --mib 1 --libraries clproof", "dct_client -e"));

TEST(FftClient, TakesLongAndObsoleteFlagsAndDumpsKernels) {
  const TemporaryFolder folder;
  auto words = command(
      "fft_client",
      "--lenX 2 --lenY 3 --lenZ 2 --batchSize 5 --outPlace --inv --isY 4 --iD 30 --osZ 7 --all "
      "--printChosen --dumpKernels --xFactor 4 --ldsComplex --ldsPadding --ldsFraction 2 --cacheSize 1");
  words.insert(words.begin(), {"/usr/bin/env", "-C", folder.path()});
  const ProgramRun run = run_program(words);
  EXPECT_EQ(run.exit_code, 0) << run.output;
  EXPECT_THAT(run.output, HasSubstr("in_strides=1x4x12,in_distance=30,out_strides=1x2x7,out_distance=14"));
  EXPECT_THAT(run.output, HasSubstr("--ldsFraction is obsolete"));
  EXPECT_THAT(folder.read("fft_client.kernels.cl"), HasSubstr("kernel"));
  EXPECT_THAT(run_program(command("fft_client", "--clInfo")).output, HasSubstr("compute unit"));
}

TEST(FftClient, RefusesBadProblems) {
  for (const char* arguments :
       {"-x 0", "--inLayout 6", "--inLayout 5", "-x 8 -b 2 --iD 4", "-x 99999999999999",
        "-x 4294967296 -y 4294967296 -z 2", "--problem 16 -b 2", "-g -c", "--platform 99"}) {
    const ProgramRun run = run_program(command("fft_client", arguments));
    EXPECT_EQ(run.exit_code, 2) << arguments << ": " << run.output;
  }
}

}  // namespace
}  // namespace clproof::testing
