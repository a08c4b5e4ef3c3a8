// Programs that were built against the real clFFT, run unchanged on ours.

#include <gmock/gmock.h>

#include "testing/run_program.hpp"
#include "text/strings.hpp"

namespace clproof::testing {
namespace {

using ::testing::HasSubstr;

// The loader's own trace shows which library was started.
ProgramRun run_on_ours(const std::vector<std::string>& command) {
  const TemporaryFolder folder;
  ProgramRun run = run_program(command, {{"LD_LIBRARY_PATH", built("lib/clfft")},
                                         {"CLFFT_CACHE_PATH", ""},
                                         {"LD_DEBUG", "files"},
                                         {"LD_DEBUG_OUTPUT", folder.file("trace")}});
  const std::string loaded = run_program({"grep", "-rhE", "calling init: .*libclFFT", folder.path()}).output;
  EXPECT_THAT(text::split(text::trim(loaded), '\n'),
              ::testing::Each(HasSubstr(built("lib/clfft/libclFFT.so.2"))));
  return run;
}

class DebiansClient : public ::testing::TestWithParam<const char*> {};

TEST_P(DebiansClient, PassesItsExample) {
  if (run_program({"clFFT-client", "-h"}).exit_code == 127) GTEST_SKIP() << "clfft-client is not installed";
  const auto run = run_on_ours(text::split(std::string("clFFT-client ") + GetParam(), ' '));
  EXPECT_EQ(run.exit_code, 0) << run.output;
  // It checks nothing when it profiles in place.
  const bool profiles = std::string_view(GetParam()).find("-p") != std::string_view::npos;
  EXPECT_THAT(run.output, HasSubstr(profiles ? "Execution gflops" : "*****PASS*****"));
}

INSTANTIATE_TEST_SUITE_P(Clfft, DebiansClient,
                         ::testing::Values("-x 16", "-x 50 -y 100 --double",
                                           "-x 1024 --inLayout 2 --outLayout 2 --isX 2 --osX 3",
                                           "-x 192 -y 108 --inLayout 5 --outLayout 3", "-x 512 -b 100 -p 50",
                                           "-x 512 -y 512 --double -p 50"));

TEST(DebiansGpyfft, PassesItsTests) {
  if (run_program({"/usr/bin/python3", "-c", "import gpyfft"}).exit_code != 0) {
    GTEST_SKIP() << "python3-gpyfft is not installed";
  }
  const auto run =
      run_on_ours({"/usr/bin/python3", "-B", "-m", "unittest", "gpyfft.test.test_gpyfft",
                   "gpyfft.test.test_batched", "gpyfft.test.test_callback", "gpyfft.test.test_gpyfftlib"});
  EXPECT_THAT(run.output, HasSubstr("Ran 13 tests"));
  // Skipped tests would be counted on this line.
  EXPECT_THAT(run.output, HasSubstr("\nOK\n"));
  EXPECT_EQ(run.exit_code, 0);
}

}  // namespace
}  // namespace clproof::testing
