// What a team that gates on a baseline sees, from outside.

#include <gmock/gmock.h>

#include "testing/run_program.hpp"

namespace clproof::testing {
namespace {

using ::testing::AllOf;
using ::testing::HasSubstr;
using ::testing::Not;
using Words = std::vector<std::string>;

class Gate : public ::testing::Test {
 protected:
  ProgramRun run(Words arguments, const std::string& baseline = "") const {
    arguments.insert(arguments.begin(), {built("tests/mock_suite"), "--results", folder_.file("run")});
    if (!baseline.empty())
      arguments.insert(arguments.end(), {"--baseline", folder_.write("known.csv", baseline)});
    return run_program(arguments);
  }

  TemporaryFolder folder_;
};

TEST_F(Gate, ADraftedBaselineExcusesItsRunAndNoOtherFailure) {
  const Words cases{"good", "bad.value", "bad.build", "crash.abort"};
  EXPECT_EQ(run(cases).exit_code, 1);
  run_program(
      {built("bin/cl_report"), "baseline", folder_.file("run"), "--output", folder_.file("draft.csv")});
  const std::string draft = folder_.read("draft.csv");
  const auto known = run(cases, draft);
  EXPECT_EQ(known.exit_code, 0) << known.output;
  EXPECT_THAT(known.output, AllOf(HasSubstr("Known faults (3):"), HasSubstr("3 known driver faults")));

  const auto mixed = run({"bad.value", "crash.exit"}, draft);
  EXPECT_EQ(mixed.exit_code, 1);
  EXPECT_LT(mixed.output.find("New faults (1):\n[hang or crash] crash.exit"),
            mixed.output.find("Known faults (1):"));
}

TEST_F(Gate, AReproducerIsRunAndTheResultSaysHowItEnded) {
  const auto outcome_of = [&](const std::string& code, const std::string& baseline = "") {
    const ProgramRun ended =
        run({"reproducer", "--gtest_also_run_disabled_tests", "--signal", code, "--timeout", "2"}, baseline);
    EXPECT_EQ(ended.exit_code, baseline.empty() ? 1 : 0);
    return folder_.read("run/results.json");
  };
  EXPECT_THAT(outcome_of("return 1"), HasSubstr(R"("c": "failed with exit code 1")"));
  EXPECT_THAT(outcome_of("return 0"), HasSubstr("passed, so it does not show the fault"));
  EXPECT_THAT(outcome_of("for (;;)"), HasSubstr("did not end in 2 s"));
  EXPECT_THAT(outcome_of("nonsense"), HasSubstr("did not build it"));
  EXPECT_THAT(outcome_of("return 1", "reproducer.given,Fail\n"),
              HasSubstr("not run, because the fault is known"));
}

TEST_F(Gate, ACaseListedAsPassingMustBeJudged) {
  const auto skipped = run({"good", "skip"}, "good.first,Pass\nskip.always,Pass\n");
  EXPECT_EQ(skipped.exit_code, 1);
  EXPECT_THAT(skipped.output, HasSubstr("passes in the baseline, but was not judged: no such feature"));
  EXPECT_THAT(skipped.output, ::testing::ContainsRegex("rerun: .*skip.always.* --baseline "));
  EXPECT_EQ(run({"measured"}, "measured.only,Pass\n").exit_code, 1);
  EXPECT_EQ(run({"good", "skip"}, "skip.always,Skip\n").exit_code, 0);
}

TEST_F(Gate, ANameThatMatchesNoCaseIsReportedWithTheNearest) {
  EXPECT_THAT(run({"good"}, "deep.standard,Fail\nbad.vaule,Fail\n").output,
              AllOf(HasSubstr("line 2: 'bad.vaule' matches no case of mock_suite in any tier; the nearest is "
                              "'bad.value'"),
                    Not(HasSubstr("deep.standard"))));
  EXPECT_THAT(run({"good"}, "fault,severity,functions,flaws\nOff,special value,bad.* lat.pass,nan\n").output,
              AllOf(HasSubstr("the nearest is 'late.pass'"), Not(HasSubstr("bad.*"))));
}

TEST_F(Gate, AColumnThatSetsNoConditionIsNamed) {
  EXPECT_THAT(run({"good"}, "fault,severity,functions,widths,flaws\nOff,special value,bad.*,8,nan\n").output,
              HasSubstr("these columns set no condition: widths"));
}

TEST_F(Gate, AutoSaysWhenItFindsNoBaseline) {
  EXPECT_THAT(run({"good", "--baseline", "auto"}).output, HasSubstr("found no baseline"));
}

TEST_F(Gate, OnlyVerboseListsPassingCases) {
  const auto brief = run({"good"});
  EXPECT_THAT(brief.output, Not(HasSubstr("good.first")));
  EXPECT_THAT(brief.output, ::testing::EndsWith("UnexpectedPass 0\n2 passed, 0 failed, 0 skipped\n"));
  EXPECT_THAT(run({"good", "--verbose"}).output, HasSubstr("Pass     good.first"));
}

}  // namespace
}  // namespace clproof::testing
