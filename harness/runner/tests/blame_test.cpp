// What the host, a scheduler or clproof itself does to a case is neither the driver's failure nor a pass.

#include <gmock/gmock.h>

#include <csignal>

#include "testing/run_program.hpp"

namespace clproof::testing {
namespace {

using ::testing::AllOf;
using ::testing::HasSubstr;
using ::testing::Not;
using Words = std::vector<std::string>;

class Blame : public ::testing::Test {
 protected:
  ProgramRun run(Words words) const {
    words.insert(words.begin(), {built("tests/mock_suite"), "--results", folder_.file("out"), "--marker",
                                 folder_.file("calm"), "--gtest_also_run_disabled_tests"});
    return run_program(words);
  }

  std::string statuses() const { return folder_.read("out/results.csv"); }

  void expect_unjudged_until_resumed(const std::string& name, const std::string& reason,
                                     Words words = {}) const {
    SCOPED_TRACE(name + ": " + reason);
    words.insert(words.end(), {name, "late", "--jobs", "1"});
    std::filesystem::remove(folder_.file("calm"));
    const auto troubled = run(words);
    EXPECT_EQ(troubled.exit_code, 1);
    EXPECT_THAT(troubled.output, AllOf(HasSubstr(name + " was not judged"), HasSubstr(reason),
                                       HasSubstr("--resume tries again"), Not(HasSubstr("driver failed"))));
    EXPECT_EQ(statuses(), "late.pass,Pass\n");

    folder_.write("calm", "");
    words.emplace_back("--resume");
    EXPECT_EQ(run(words).exit_code, 0);
    EXPECT_EQ(statuses(), "late.pass,Pass\n" + name + ",Pass\n");
  }

  TemporaryFolder folder_;
};

class Suspension : public Blame, public ::testing::WithParamInterface<const char*> {};

TEST_P(Suspension, IsNoTimeout) {
  EXPECT_EQ(run({GetParam(), "--timeout", "3"}).exit_code, 0);
  EXPECT_EQ(statuses(), std::string(GetParam()) + ",Pass\n");
}

INSTANTIATE_TEST_SUITE_P(Blame, Suspension,
                         ::testing::Values("suspend.job", "suspend.worker", "suspend.brief_wait",
                                           "suspend.printing"));

TEST_F(Blame, ABriefWaitStillEnds) {
  EXPECT_THAT(run({"brief.hang", "--timeout", "3"}).output, HasSubstr("the work did not end in 3 s"));
  EXPECT_EQ(statuses(), "brief.hang,Timeout\n");
}

TEST_F(Blame, ASignalFromOutsideIsNoCrash) {
  for (const int signal : {SIGTERM, SIGKILL}) {
    const std::string number = std::to_string(signal);
    expect_unjudged_until_resumed("signal.worker", "signal " + number, {"--signal", number});
  }
}

TEST_F(Blame, AFailureDuringAnInterruptIsNotKept) {
  EXPECT_EQ(run({"signal.handled"}).exit_code, 128 + SIGTERM);
  EXPECT_EQ(statuses(), "");
}

TEST_F(Blame, AShortageOnTheHostIsNoFailure) {
  expect_unjudged_until_resumed("host.memory", "out of memory");
  expect_unjudged_until_resumed("host.memory", "out of memory", {"--no-isolate"});
  expect_unjudged_until_resumed("host.memory_in_a_thread", "out of memory");
  expect_unjudged_until_resumed("host.threads", "out of resources");
}

TEST_F(Blame, AnInternalErrorIsNoFailure) {
  expect_unjudged_until_resumed("host.own_bug", "clproof's own: index 7");
}

TEST_F(Blame, NoBaselineExcusesACaseThatWasCutShort) {
  expect_unjudged_until_resumed("host.after_a_failure", "had already failed",
                                {"--baseline", folder_.write("known.csv", "host.after_a_failure,MayFail")});
}

TEST_F(Blame, AWorkerThatCannotStartHasMetNoDriver) {
  const auto stopped = run({"good", "--signal", "at_start"});
  EXPECT_EQ(stopped.exit_code, 1);
  EXPECT_THAT(stopped.output, AllOf(HasSubstr("a worker did not start"), Not(HasSubstr("driver failed"))));
}

TEST_F(Blame, APackMayBeTooLargeButItsCrashIsNeverLost) {
  run({"heavy", "masked"});
  EXPECT_EQ(statuses(), "heavy.first,Pass\nheavy.second,Pass\nmasked.first,Crash\nmasked.second,Pass\n");
}

TEST_F(Blame, AnyOtherUncaughtExceptionIsACrash) {
  EXPECT_THAT(run({"driver.uncaught"}).output, HasSubstr("lost event"));
  EXPECT_EQ(statuses(), "driver.uncaught,Crash\n");
}

}  // namespace
}  // namespace clproof::testing
