// The program `clproof`, in an installation with two suites: `one` has the groups good, skip, stop and host,
// and `two` has bad, late and driver.

#include <gmock/gmock.h>

#include "report/result_files.hpp"
#include "testing/run_program.hpp"
#include "text/escape.hpp"

namespace clproof::testing {
namespace {

namespace fs = std::filesystem;
using ::testing::AllOf;
using ::testing::HasSubstr;
using ::testing::Not;

class Driver : public ::testing::Test {
 protected:
  Driver() {
    install_mock("one", "good.*:skip.*:stop.*:host.*");
    install_mock("two", "bad.value:late.*:driver.uncaught");
    folder_.write("share/clproof/suites.txt", "one\ntwo\n");
    fs::copy(built("bin/clproof"), folder_.file("bin"));
    fs::create_symlink(built("bin/cl_info"), folder_.file("bin/cl_info"));
  }

  void install_suite(const std::string& name, const std::string& script) const {
    fs::permissions(folder_.write("bin/" + name, "#!/bin/bash\n" + script + "\n"), fs::perms::owner_all);
  }

  void install_mock(const std::string& name, const std::string& cases, const std::string& first = {}) const {
    const std::string suite = text::shell_command({built("tests/mock_suite"), "--gtest_filter", cases});
    install_suite(name, first + "\nexec " + suite + R"( "$@")");
  }

  ProgramRun run(std::vector<std::string> arguments, const Environment& environment = {}) const {
    arguments.insert(arguments.begin(), {folder_.file("bin/clproof"), "--results", folder_.file("r")});
    return run_program(arguments, environment);
  }

  TemporaryFolder folder_;
};

TEST_F(Driver, AllRunAndOneFailureFailsTheVerdict) {
  const auto all = run({});
  EXPECT_EQ(all.exit_code, 1);
  EXPECT_THAT(all.output, AllOf(HasSubstr("one: no fault found"), HasSubstr("two: the driver failed 1 case"),
                                ::testing::EndsWith("Verdict: FAIL\n3 passed, 1 failed, 1 skipped\n")));
  EXPECT_THAT(folder_.read("r/report.html"), AllOf(HasSubstr("good.first"), HasSubstr("bad.value")));
}

TEST_F(Driver, OneThatLeavesNoResultsIsNamedAndLeavesNoGreenReport) {
  run({"good", "late"});
  install_suite("two", "[[ $1 == --list ]]");
  const auto broken = run({});
  EXPECT_EQ(broken.exit_code, 1);
  EXPECT_THAT(broken.output, HasSubstr("two: no results (exit code 1)"));
  EXPECT_FALSE(std::filesystem::exists(folder_.file("r/report.html")));
}

TEST_F(Driver, TheEarlierRunOfEverySuiteIsMovedAside) {
  run({});
  const std::string before = folder_.read("r/results.csv");
  EXPECT_EQ(run({"pid99"}).exit_code, 2);
  EXPECT_EQ(folder_.read("r/results.csv"), before);

  const auto next = run({"good", "--shard", "1/1"});
  EXPECT_EQ(next.last_line(), "2 passed, 0 failed, 0 skipped");
  EXPECT_THAT(next.output, HasSubstr(folder_.file("r/two/.earlier/1")));
  EXPECT_EQ(folder_.read("r/.earlier/1/results.csv"), before);
  EXPECT_EQ(
      run_program({built("bin/cl_report"), "merge", folder_.file("r"), "--results", folder_.file("all")})
          .last_line(),
      next.last_line());
  // As after Ctrl-C in the first suite: the second has nothing of this run to go on from.
  EXPECT_THAT(run({"good", "late", "--resume"}).output,
              AllOf(HasSubstr("Reused 2 results"), HasSubstr("Reused 0 results")));
}

TEST_F(Driver, ASuitesOwnRunInTheFolderDoesNotPassForTheJoinedOne) {
  run_program({built("tests/mock_suite"), "good", "--results", folder_.file("r")});
  run({"bad"});
  EXPECT_EQ(folder_.read("r/results.csv"), "bad.value,Fail\n");
  EXPECT_THAT(folder_.read("r/.earlier/1/journal.jsonl"), HasSubstr("good.first"));
}

TEST_F(Driver, ALockedFolderIsRefused) {
  run({"good"});
  const os::Descriptor lock = lock_results_folder(folder_.file("r"));
  const auto second = run({"late"});
  EXPECT_EQ(second.exit_code, 2);
  EXPECT_THAT(second.output, HasSubstr("another run is using"));
  EXPECT_THAT(folder_.read("r/results.csv"), HasSubstr("good.first"));
}

TEST_F(Driver, ANameGoesToTheSuitesThatHaveIt) {
  const auto both =
      run({"--seed", "5", "good.first", "all", "late", "--results=" + folder_.file("my results"),
           "--gtest_output=xml:" + folder_.file("j.xml")});
  EXPECT_EQ(both.exit_code, 0);
  EXPECT_EQ(both.last_line(), "2 passed, 0 failed, 0 skipped");
  EXPECT_EQ(folder_.read("my results/two/results.csv"), "late.pass,Pass\n");
  EXPECT_EQ(folder_.read("j_one.xml"), folder_.read("my results/one/junit.xml"));
  EXPECT_THAT(run({"late"}).output, Not(HasSubstr("good")));
}

TEST_F(Driver, ExitCodesAreThoseOfASuite) {
  EXPECT_EQ(run({"skip"}).exit_code, 77);
  EXPECT_EQ(run({"skip", "late"}).exit_code, 0);
  EXPECT_EQ(run({"good", "absent"}).exit_code, 2);
  EXPECT_EQ(run({"--tier"}).exit_code, 2);
  EXPECT_EQ(run({"pid99"}).exit_code, 2);
  EXPECT_EQ(run({"--list", "good.first", "late"}).output, "good.first\nlate.pass\n");
}

TEST_F(Driver, AFlagDoesNotSwallowTheNameAfterIt) {
  for (const char* flag : {"-w", "--verbose", "--no-isolate", "--gtest_also_run_disabled_tests", "--seed=3"})
    EXPECT_EQ(run({"--list", flag, "late"}).output, "late.pass\n") << flag;
}

TEST_F(Driver, ASuiteThatLacksAnOptionIsLeftOutAndNamed) {
  install_mock("two", "bad.value", R"([[ $* != *--mood* ]] || { echo "two: no --mood" >&2; exit 2; })");
  const auto partial = run({"--mood", "calm"});
  EXPECT_EQ(partial.exit_code, 0);
  EXPECT_THAT(partial.output, HasSubstr("two: no --mood; left out\n"));
}

TEST_F(Driver, AMissingSuiteOrListIsAnError) {
  fs::remove(folder_.file("bin/two"));
  const auto missing = run({});
  EXPECT_EQ(missing.exit_code, 2);
  EXPECT_THAT(missing.output, HasSubstr("bin/two"));
  folder_.write("share/clproof/suites.txt", "\n");
  EXPECT_EQ(run({}).exit_code, 2);
}

TEST_F(Driver, EachSuiteGetsItsOwnKhronosFile) {
  const auto all = run({}, {{"CL_CONFORMANCE_RESULTS_FILENAME", folder_.file("k.json")}});
  EXPECT_THAT(folder_.read("k_one.json"), HasSubstr("good.first"));
  EXPECT_THAT(folder_.read("k_two.json"), HasSubstr("bad.value"));
  EXPECT_THAT(all.output, AllOf(HasSubstr("rerun: "), Not(HasSubstr("CLPROOF_SUITES"))));
}

TEST_F(Driver, KnownFaultsShowInThePassingVerdict) {
  EXPECT_THAT(run({"good"}).output, HasSubstr("\nVerdict: PASS\n"));
  const auto known = run({"--baseline", folder_.write("known.csv", "bad.value,Fail\n")});
  EXPECT_EQ(known.exit_code, 0);
  EXPECT_THAT(known.output, HasSubstr("\nVerdict: PASS with 1 known driver fault\n"));
}

TEST_F(Driver, DevicesStayApart) {
  const auto all = run({"good", "--all-devices", "pid0", "id0"});
  EXPECT_THAT(all.output, HasSubstr("one/pid0_id0: no fault found"));
  EXPECT_FALSE(fs::exists(folder_.file("r/report.html")));
}

TEST_F(Driver, AMergeStaysOutOfALockedFolder) {
  run({"good"});
  const os::Descriptor lock = lock_results_folder(folder_.file("all"));
  const auto merge =
      run_program({built("bin/cl_report"), "merge", folder_.file("r"), "--results", folder_.file("all")});
  EXPECT_EQ(merge.exit_code, 2);
  EXPECT_THAT(merge.output, HasSubstr("another run is using"));
  EXPECT_FALSE(fs::exists(folder_.file("all/results.csv")));
}

TEST_F(Driver, AnInterruptReachesTheSuiteAndStartsNoOther) {
  install_suite("one", R"([[ $1 == --list ]] && exit
      trap 'echo "one was told"; exit 1' TERM; kill -TERM $PPID; for _ in {1..600}; do sleep 0.1; done)");
  const auto stopped = run({});
  EXPECT_EQ(stopped.exit_code, 143);
  EXPECT_EQ(stopped.output, "one was told\n");
}

TEST_F(Driver, BisectTellsGoodFromBad) {
  EXPECT_EQ(run({"--bisect", "good", "skip"}).exit_code, 0);
  EXPECT_EQ(run({"--bisect"}).exit_code, 1);
  EXPECT_EQ(run({"--bisect", "driver", "--gtest_also_run_disabled_tests", "--no-isolate"}).exit_code, 1);
}

TEST_F(Driver, BisectSkipsWhatCannotBeJudged) {
  EXPECT_EQ(
      run({"--bisect", "good"}, {{"OCL_ICD_VENDORS", folder_.write("gone.icd", "libgone.so")}}).exit_code,
      125);
  EXPECT_EQ(run({"--bisect", "good", "pid99"}).exit_code, 125);
  EXPECT_EQ(run({"--bisect", "good", "--device", "no such device"}).exit_code, 125);
  EXPECT_EQ(run({"--bisect", "skip"}).exit_code, 125);
  EXPECT_EQ(run({"--bisect", "good", "host.memory", "--gtest_also_run_disabled_tests"}).exit_code, 125);
  // As when the driver crashes while the devices are listed.
  install_suite("two", "[[ $1 == --list ]]");
  EXPECT_EQ(run({"--bisect"}).exit_code, 125);
}

TEST_F(Driver, BisectStopsOnBadUsage) {
  EXPECT_EQ(run({"--bisect", "absent"}).exit_code, 128);
  EXPECT_EQ(run({"--bisect", "good", "--baseline", folder_.file("absent.csv")}).exit_code, 128);
}

}  // namespace
}  // namespace clproof::testing
