// The runner from outside, through a suite whose cases misbehave.

#include <gmock/gmock.h>

#include <algorithm>
#include <csignal>

#include "clproof/ocl/api.hpp"
#include "testing/run_program.hpp"
#include "text/escape.hpp"
#include "text/strings.hpp"

namespace clproof::testing {
namespace {

using ::testing::AllOf;
using ::testing::HasSubstr;
using ::testing::Not;
using Words = std::vector<std::string>;

class Runner : public ::testing::Test {
 protected:
  Words command(Words arguments) const {
    arguments.insert(arguments.begin(), {built("tests/mock_suite"), "--results", results_.path()});
    return arguments;
  }

  ProgramRun run(const Words& arguments, const Environment& environment = {}) const {
    return run_program(command(arguments), environment);
  }

  std::string statuses() const { return results_.read("results.csv"); }

  // A run that stops its own supervisor with `signal` in the third of four parts.
  Words stopping(int signal) const {
    return {"good",
            "stop",
            "--gtest_also_run_disabled_tests",
            "--jobs",
            "1",
            "--marker",
            results_.file("marker"),
            "--signal",
            std::to_string(signal),
            "--resume"};
  }

  TemporaryFolder results_;
};

std::string line_after(const std::string& output, const std::string& start) {
  const std::size_t begin = output.find(start) + start.size();
  return output.substr(begin, output.find('\n', begin) - begin);
}

TEST_F(Runner, ACrashCostsOneCase) {
  const auto crashed = run({"crash", "late", "--jobs", "1"});
  EXPECT_EQ(statuses(), "crash.abort,Crash\ncrash.exit,Crash\ncrash.garbage,Crash\nlate.pass,Pass\n");
  EXPECT_EQ(crashed.exit_code, 1);
  EXPECT_EQ(crashed.last_line(), "1 passed, 3 failed, 0 skipped");
  EXPECT_THAT(crashed.output,
              AllOf(HasSubstr("signal 6"), HasSubstr("assertion \\x1b"), Not(HasSubstr("\x1b"))));
}

TEST_F(Runner, AHangCostsOneCaseButSlowProgressDoesNot) {
  EXPECT_EQ(run({"hang", "slow", "late", "--jobs", "1", "--timeout", "3"}).exit_code, 1);
  EXPECT_EQ(statuses(), "hang.forever,Timeout\nslow.but_advancing,Pass\nlate.pass,Pass\n");
}

TEST_F(Runner, TheLastCaseGetsTheCoresOfIdleWorkers) {
  run({"spare", "--jobs", "2", "--gtest_also_run_disabled_tests"});
  EXPECT_EQ(statuses(), "spare.awaited,Pass\nspare.given,Pass\n");
}

TEST_F(Runner, AFailureSaysWhatWentWrong) {
  const auto failed = run({"bad"});
  EXPECT_EQ(failed.last_line(), "0 passed, 5 failed, 0 skipped");
  for (const char* text :
       {"4 of 10 values wrong", "expected 0.1 (0x1.99999ap-4)", "got      0.5 (0x1p-1)", "20 ulp (limit 2)",
        "compared no values", "CL_BUILD_PROGRAM_FAILURE", "nonsense", "guard zone after the output",
        "the driver failed 4 cases; 5 faults; 1 risky case failed, which is the mock's fault"}) {
    EXPECT_THAT(failed.output, HasSubstr(text));
  }
}

TEST_F(Runner, ASuiteAddsItsOwnChoicesAndSelectors) {
  EXPECT_EQ(run({"--list", "flaky", "--packed", "no"}).output, "flaky.alone\n");
  EXPECT_THAT(run({"good", "--packed", "yes"}).output, HasSubstr("is left out by --packed"));
  EXPECT_EQ(run({"good", "--mood", "odd"}).exit_code, 2);
  const std::string rerun =
      line_after(run({"bad.value", "--mood", "wild", "--packed", "no"}).output, "rerun: ");
  EXPECT_THAT(rerun, HasSubstr("--mood wild"));
  EXPECT_THAT(rerun, ::testing::Not(HasSubstr("--packed")));
}

TEST_F(Runner, ARerunRepeatsTheVariablesOfTheSuite) {
  const auto failed = run_program(command({"bad.value"}), {{"MOCK_LEVEL", "2"}, {"UNRELATED", "1"}});
  EXPECT_THAT(line_after(failed.output, "rerun: "),
              ::testing::AllOf(HasSubstr(" MOCK_LEVEL=2 "), ::testing::Not(HasSubstr("UNRELATED"))));
}

TEST_F(Runner, ThePrintedCommandRerunsJustThatCase) {
  const auto failed = run({"good", "bad.value", "--seed", "random", "--marker", "it's a $(name)"});
  const auto again = run_program({"bash", "-c", line_after(failed.output, "rerun: ")});
  EXPECT_EQ(again.last_line(), "0 passed, 1 failed, 0 skipped");
  EXPECT_EQ(line_after(again.output, "rerun: "), line_after(failed.output, "rerun: "));
  EXPECT_EQ(line_after(again.output, ", seed "), line_after(failed.output, ", seed "));
}

TEST_F(Runner, ABrokenPackIsRetriedAloneButAWrongValueIsNot) {
  run({"pack", "packed"});
  EXPECT_EQ(statuses(),
            "pack.innocent,Pass\npack.guilty,Crash\npacked.wrong,Fail\npacked.unbuildable,Pass\n");
}

TEST_F(Runner, ACrashThatOnlyAPackShowsStillCounts) {
  EXPECT_THAT(run({"together"}).output, HasSubstr("its pack crashed"));
  EXPECT_EQ(statuses(), "together.first,Crash\ntogether.second,Pass\n");
}

TEST_F(Runner, ARowWithACeilingExcusesOnlyWrongValues) {
  run({"bad.value", "bad.build", "--baseline",
       results_.write("known.csv", "bad.value,Fail,inf\nbad.build,Fail,inf\n")});
  EXPECT_EQ(statuses(), "bad.value,ExpectedFail\nbad.build,Fail\n");
}

TEST_F(Runner, APlatformNameNeedNotBeUtf8) {
  EXPECT_EQ(
      run({"good"}, with_layer({{"device_text", std::to_string(CL_PLATFORM_NAME), "Acm\xe9"}})).exit_code, 0);
}

TEST_F(Runner, OldResultsDoNotOutliveADriverThatFailsAtOnce) {
  run({"good"});
  EXPECT_EQ(run({"good", "pid99"}).exit_code, 2);
  EXPECT_THAT(statuses(), HasSubstr("Pass"));
  EXPECT_EQ(run({"good"}, with_layer({{"device_number", std::to_string(CL_DEVICE_TYPE), "not a number"}}))
                .exit_code,
            1);
  EXPECT_FALSE(std::filesystem::exists(results_.file("results.json")));
}

TEST_F(Runner, ACaseDrawsTheSameDataHoweverItIsRun) {
  const auto drawn = [&](const Words& arguments) {
    run(arguments);
    return line_after(results_.read("results.json"), "drew ");
  };
  EXPECT_EQ(drawn({"good.drawn", "--no-isolate"}), drawn({"good", "late", "--shard", "2/2"}));
  EXPECT_NE(drawn({"good.drawn"}), drawn({"good.drawn", "--seed", "2"}));
}

TEST_F(Runner, ExitCodesTellTheOutcome) {
  EXPECT_EQ(run({"good", "skip", "measured", "sweep"}).last_line(), "3 passed, 0 failed, 2 skipped");
  EXPECT_EQ(run({"good", "skip", "-w"}).exit_code, 0);
  EXPECT_EQ(run({"skip"}).exit_code, 77);
  EXPECT_EQ(run({"deep", "--tier", "standard"}, {{"CL_WIMPY_MODE", "1"}}).exit_code, 0);
}

TEST_F(Runner, BadUsageExitsWith2AndNamesTheCause) {
  const std::vector<std::pair<Words, std::string>> mistakes{
      {{"good", "absent"}, "'absent' matches no case"},
      {{"good", "pid99"}, "These exist:\n  pid"},
      {{"--frobnicate"}, "--frobnicate"},
      {{"--seed", "-1"}, "--seed"},
      {{"--jobs", "0"}, "--jobs"},
      {{"--timeout", "nan"}, "--timeout"},
      {{"--shard", "0/2"}, "--shard"},
      {{"--tier", "fast"}, "quick, standard, full"},
      {{"--baseline", "absent.csv"}, "absent.csv"},
      {{"--results", "/dev/null/below"}, "/dev/null/below"},
      {{"--gtest_output=json:x"}, "xml:FILE"}};
  for (const auto& [arguments, cause] : mistakes) {
    const auto refused = run(arguments);
    EXPECT_EQ(refused.exit_code, 2) << cause;
    EXPECT_THAT(refused.output, HasSubstr(cause));
  }
}

TEST_F(Runner, ListsWithoutADriver) {
  const Environment no_driver{{"OCL_ICD_VENDORS", results_.path()}, {"OCL_ICD_FILENAMES", ""}};
  EXPECT_EQ(run({"--list", "good", "sweep"}, no_driver).output, "good.first\ngood.drawn\nsweep.parts\n");
  EXPECT_EQ(run({"--gtest_list_tests", "--gtest_filter=good.*"}, no_driver).output,
            "good.\n  first\n  drawn\n");
  EXPECT_EQ(run({"good"}, no_driver).exit_code, 2);
}

TEST_F(Runner, ItsResultsServeAsABaseline) {
  run({"good", "bad.value", "crash.exit"});
  const std::string baseline = results_.write("known.csv", statuses());
  EXPECT_EQ(run({"good", "bad.value", "crash.exit", "--baseline", baseline}).last_line(),
            "2 passed, 0 failed, 2 skipped");
  EXPECT_EQ(run({"late", "--baseline", results_.write("stale.csv", "late.pass,Fail")}).exit_code, 1);
  EXPECT_EQ(statuses(), "late.pass,UnexpectedPass\n");
}

TEST_F(Runner, WritesTheOtherResultFiles) {
  run({"good.first", "--all-devices", "pid0", "id0", "--gtest_output=xml:" + results_.file("g.xml")},
      {{"CL_CONFORMANCE_RESULTS_FILENAME", results_.file("k.json")}});
  EXPECT_EQ(results_.read("pid0_id0/results.csv"), "good.first,Pass\n");
  EXPECT_EQ(results_.read("g_pid0_id0.xml"), results_.read("pid0_id0/junit.xml"));
  EXPECT_THAT(results_.read("k_pid0_id0.json"), HasSubstr(R"("good.first": "pass")"));
}

TEST_F(Runner, AnInterruptLeavesWholeResults) {
  EXPECT_EQ(run(stopping(SIGTERM)).exit_code, 128 + SIGTERM);
  EXPECT_EQ(statuses(), "good.first,Pass\ngood.drawn,Pass\n");
  EXPECT_THAT(results_.read("results.json"), HasSubstr("1 case did not finish"));
}

TEST_F(Runner, AKilledRunResumesInsideASweep) {
  EXPECT_EQ(run(stopping(SIGKILL)).exit_code, 128 + SIGKILL);
  EXPECT_THAT(results_.read("journal.jsonl"), ::testing::EndsWith("{\"start\":\"stop.parts\",\"part\":2}\n"));
  Words other_seed = stopping(SIGKILL);
  other_seed.insert(other_seed.end(), {"--seed", "9"});
  EXPECT_THAT(run(other_seed).output, HasSubstr("cannot resume with a different seed"));
  EXPECT_EQ(run(stopping(SIGKILL)).last_line(), "3 passed, 0 failed, 0 skipped");
  EXPECT_EQ(results_.read("marker.parts"), "0123");
}

TEST_F(Runner, ARunOfAnEarlierReleaseResumesAndItsUnfinishedSweepStartsAgain) {
  run(stopping(SIGKILL));
  const std::string older = R"(s/,"check":"[0-9a-f]+"//; s/"format_version":2/"format_version":1/;)"
                            R"(s/"clproof_version":"[^"]*"/"clproof_version":"0.1.0"/)";
  ASSERT_EQ(run_program({"sed", "-Ei", older, results_.file("journal.jsonl")}).exit_code, 0);
  EXPECT_THAT(run(stopping(SIGKILL)).output,
              ::testing::ContainsRegex("Reused 2 results .*, as clproof 0.1.0 judged them"));
  EXPECT_EQ(results_.read("marker.parts"), "010123");
}

TEST_F(Runner, AFailedCallIsReportedByName) {
  const auto failed = run_with_faults(command({"good.first"}), {{"fail_call", "clCreateContext", "-6"}});
  EXPECT_EQ(failed.exit_code, 1);
  EXPECT_THAT(failed.output, HasSubstr("clCreateContext failed with CL_OUT_OF_HOST_MEMORY (-6)"));
}

TEST_F(Runner, ShowsProgressOnATerminalOnly) {
  const Words on_terminal{"script", "-qec", text::shell_command(command({"slow"})), "/dev/null"};
  const auto shown = run_program(on_terminal, {{"TERM", "xterm"}, {"NO_COLOR", "1"}, {"SHELL", "/bin/bash"}});
  EXPECT_THAT(shown.output,
              AllOf(HasSubstr("\r\033[K[0/1] "), HasSubstr(" left: slow"), Not(HasSubstr("\033[32m"))));
  EXPECT_THAT(run({"good"}).output, AllOf(Not(HasSubstr("\r")), Not(HasSubstr("\033"))));
}

}  // namespace
}  // namespace clproof::testing
