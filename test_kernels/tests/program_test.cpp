// Runs test_kernels on a driver, with and without planted faults.

#include <gmock/gmock.h>

#include <algorithm>

#include "testing/oclgrind.hpp"

namespace clproof::testing {
namespace {

using ::testing::AllOf;
using ::testing::HasSubstr;
using ::testing::Not;
using Words = std::vector<std::string>;

class Kernels : public ::testing::Test {
 protected:
  ProgramRun run(Words arguments, const std::vector<PlantedFault>& faults = {},
                 const std::string& results = "run") const {
    arguments.insert(arguments.begin(), {built("bin/test_kernels"), "--results", folder.file(results)});
    return run_with_faults(arguments, faults);
  }

  TemporaryFolder folder;
  const PlantedFault wrong_shift{"replace_source", " >> ", " >> 1 >> "};
};

TEST_F(Kernels, AWrongValueIsReducedToAProgramThatShowsIt) {
  const ProgramRun failed = run({"packing.0001", "--reduce", "5m"}, {wrong_shift});
  EXPECT_EQ(failed.exit_code, 1);
  EXPECT_THAT(failed.output,
              AllOf(HasSubstr("-cl-opt-disable does not cure it"), Not(HasSubstr("time ran out")),
                    HasSubstr("reproducer: packing.0001.c failed with exit code 1")));
  const std::string kernel = folder.read("run/reproducers/packing.0001.cl");
  EXPECT_THAT(kernel, HasSubstr(" >> "));
  EXPECT_LE(std::ranges::count(kernel, '\n'), 12) << kernel;
  EXPECT_EQ(run_c_program(folder.file("run/reproducers/packing.0001.c")).exit_code, 0);

  run_program({built("bin/cl_report"), "baseline", folder.file("run"), "--output", folder.file("known.csv")});
  const Words gated{"packing.0001", "--baseline", folder.file("known.csv"), "--reduce", "2"};
  EXPECT_THAT(run(gated, {wrong_shift}).output, HasSubstr("1 known driver fault"));
  EXPECT_EQ(run(gated, {{"crash_kernel", "*"}}).exit_code, 1);
}

TEST_F(Kernels, AKnownFaultsTraitsExcuseNoOtherFaultEvenWithoutTimeToReduce) {
  const std::string known = folder.write(
      "known.csv", "fault,severity,functions,traits,flaws\nBarriers,grossly wrong,*,barrier,bits\n");
  const ProgramRun failed = run({"scan.0001", "--reduce", "0", "--baseline", known},
                                {{"replace_source", R"((out\d*\[[^;=]*\] = )([^;]*);)", "$1($2) + 1;"}});
  EXPECT_EQ(failed.exit_code, 1) << failed.output;
}

TEST_F(Kernels, AStrayWriteIsReproduced) {
  const ProgramRun failed = run({"scan.0001", "--reduce", "0"}, {{"stray_write", "*", "0"}});
  EXPECT_THAT(failed.output,
              AllOf(HasSubstr("guard zone"), HasSubstr("scan.0001.c failed with exit code 1")));
}

TEST_F(Kernels, AFaultOfTheOptimiserIsKnownByItsCure) {
  const ProgramRun failed =
      run({"packing.0001", "--reduce", "0"},
          {{"replace_source", " >> ", " >> SLIP >> "},
           {"prepend_source", R"(#ifdef __OPTIMIZE__\n#define SLIP 1\n#else\n#define SLIP 0\n#endif)"}});
  if (failed.exit_code == 0) GTEST_SKIP() << "this compiler does not say when it optimises";
  EXPECT_THAT(failed.output, HasSubstr("-cl-opt-disable cures it"));
}

TEST_F(Kernels, ReductionSurvivesCrashesAndHangs) {
  const ProgramRun crashed = run({"packing.0001", "--reduce", "5m"}, {{"crash_kernel", "*"}});
  EXPECT_THAT(crashed.output, AllOf(HasSubstr("a crash"), HasSubstr("reduced to 1;"),
                                    HasSubstr("packing.0001.c failed with the signal")));
  const ProgramRun hung = run({"packing.0001", "--reduce", "1", "--timeout", "15"}, {{"hang_kernel", "*"}});
  EXPECT_THAT(hung.output, AllOf(HasSubstr("a hang"), HasSubstr("packing.0001.c did not end in 10 s")));
}

TEST_F(Kernels, AHuntIsShardedAndResumed) {
  const auto hunt = [&](const std::string& shard, const Words& more = {}) {
    Words arguments{"--duration", "4s", "--reduce", "0", "--shard", shard + "/2"};
    arguments.insert(arguments.end(), more.begin(), more.end());
    return run(arguments, {{"skip_kernel", "*"}}, "hunt/" + shard);
  };
  EXPECT_EQ(hunt("1").last_line(), "0 passed, 2 failed, 0 skipped");
  EXPECT_THAT(hunt("1", {"--resume"}).output, HasSubstr("2 results"));
  const std::string output = hunt("2").output;
  const ProgramRun merged =
      run_program({built("bin/cl_report"), "merge", folder.file("hunt"), "--results", folder.file("all")});
  EXPECT_EQ(merged.last_line(), "0 passed, 4 failed, 0 skipped") << merged.output;

  const std::size_t name = output.find("--kernel ") + 9;
  const std::string kernel = output.substr(name, output.find('\n', name) - name);
  EXPECT_THAT(output, HasSubstr(kernel + ".c failed with"));
  EXPECT_THAT(run({"--kernel", kernel, "--reduce", "0"}, {{"skip_kernel", "*"}}).output,
              HasSubstr(kernel + " has "));
}

TEST_F(Kernels, BadOptionsAreRefused) {
  for (const Words& arguments : std::vector<Words>{{"--duration", "soon"},
                                                   {"--duration", "0"},
                                                   {"--reduce", "1e99"},
                                                   {"--kernel", "scan"},
                                                   {"--kernel", "nothing.0001"}}) {
    EXPECT_EQ(run(arguments).exit_code, 2) << arguments.back();
  }
}

TEST_F(Kernels, HaveNoRacesUnderOclgrind) {
  if (!has_oclgrind()) GTEST_SKIP() << "Oclgrind is not installed";
  // An optimiser could hide a race, and makes calls that Oclgrind lacks.
  const auto simulate = [](const std::vector<PlantedFault>& faults) {
    return run_under_oclgrind(
        {built("bin/test_kernels"), "--no-isolate", "--reduce", "0", "--build-options=-cl-opt-disable",
         "barriers", "scan", "reduction", "sorting", "histogram"},
        faults);
  };
  const SimulatedRun clean = simulate({});
  EXPECT_EQ(clean.run.exit_code, 0) << clean.run.output;
  EXPECT_EQ(clean.complaints, "");
  EXPECT_THAT(simulate({{"replace_source", R"(barrier\([^;]*;)", ""}}).complaints, HasSubstr("data race"));
}

}  // namespace
}  // namespace clproof::testing
