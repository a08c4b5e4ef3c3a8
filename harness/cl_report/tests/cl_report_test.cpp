// cl_report from outside, on results made up for the purpose.

#include <gmock/gmock.h>

#include "report/result_files.hpp"
#include "testing/made_up_results.hpp"
#include "testing/run_program.hpp"

namespace clproof::testing {
namespace {

using ::testing::AllOf;
using ::testing::HasSubstr;
using ::testing::Not;

// Within its limit up to 4 ulp.
CaseResult measured(const std::string& name, double error, std::set<std::size_t> parts_done = {0},
                    std::size_t parts = 1) {
  CaseResult result{
      .name = name, .parts = parts, .parts_done = std::move(parts_done), .findings = {.compared = 1}};
  result.findings.measure({"x = 1", error, 4, "ulp"});
  result.conclude();
  return result;
}

CaseResult skipped(const std::string& name) {
  return {.name = name, .parts_done = {0}, .findings = {.skip_reason = "no fp64"}, .status = Status::kSkip};
}

CaseResult expected_to_fail(CaseResult result) {
  result.expected = {Status::kFail};
  result.conclude();
  return result;
}

RunRecord run_of(std::vector<CaseResult> cases, Shard shard = {}, std::vector<std::string> selected = {}) {
  return {.suite = "test_x",
          .device = {"pid0 id0", "GPU", "One", "P", "1"},
          .shard = shard,
          .selected = std::move(selected),
          .cases = std::move(cases)};
}

class ClReport : public ::testing::Test {
 protected:
  std::string store(const std::string& name, const RunRecord& run) const {
    write_result_files({folder_.file(name)}, {run});
    return folder_.file(name);
  }

  static ProgramRun report(std::vector<std::string> arguments) {
    arguments.insert(arguments.begin(), built("bin/cl_report"));
    return run_program(arguments);
  }

  ProgramRun merge_all() const { return report({"merge", folder_.path(), "--results", folder_.file("all")}); }
  std::string statuses() const { return folder_.read("all/results.csv"); }

  TemporaryFolder folder_;
};

TEST_F(ClReport, NamesMissingShardsCasesAndParts) {
  store("1", run_of({measured("a.here", 1), measured("a.sweep", 1, {0, 3}, 5), measured("a.bad", 9, {0}, 2)},
                    {1, 3}, {"a.here", "a.gone", "a.sweep", "a.bad"}));
  const auto merged = merge_all();
  EXPECT_EQ(merged.exit_code, 1);
  EXPECT_THAT(merged.output,
              AllOf(HasSubstr("missing: shard 2-3 of 3"), HasSubstr("missing: a.gone"),
                    HasSubstr("missing: part 1-2, 4 of a.sweep"), HasSubstr("2 cases did not finish")));
  EXPECT_EQ(statuses(), "a.here,Pass\na.bad,Fail\n");
}

TEST_F(ClReport, NamesAShardThatWasCutShort) {
  store("1", run_of({measured("a.one", 1)}, {1, 2}, {"a.one", "a.two"}));
  RunRecord cut = run_of({}, {2, 2}, {"a.one", "a.two"});
  cut.unfinished = {"a.two"};
  store("2", cut);
  const auto merged = merge_all();
  EXPECT_EQ(merged.exit_code, 1);
  EXPECT_THAT(merged.output, HasSubstr("missing: a.two\nunfinished: shard 2 of 2 of test_x\n"));
}

TEST_F(ClReport, NamesADoubledCaseAndKeepsItsFailure) {
  store("1", run_of({measured("a.twice", 1)}));
  store("2", run_of({measured("a.twice", 9)}));
  EXPECT_THAT(merge_all().output, HasSubstr("doubled: a.twice is in "));
  EXPECT_EQ(statuses(), "a.twice,Fail\n");
}

TEST_F(ClReport, JudgesAJoinedSweepAgainstItsBaseline) {
  CaseResult empty{.name = "a.sparse", .parts = 2, .parts_done = {0}};
  empty.conclude();
  store("1", run_of({expected_to_fail(measured("a.fixed", 1, {0}, 2)),
                     expected_to_fail(measured("a.known", 1, {0}, 2)), empty},
                    {1, 2}));
  store("2", run_of({expected_to_fail(measured("a.fixed", 1, {1}, 2)),
                     expected_to_fail(measured("a.known", 9, {1}, 2)), measured("a.sparse", 1, {1}, 2)},
                    {2, 2}));
  EXPECT_EQ(merge_all().exit_code, 1);
  EXPECT_EQ(statuses(), "a.fixed,UnexpectedPass\na.known,ExpectedFail\na.sparse,Pass\n");
}

TEST_F(ClReport, JoinsSuitesAndReadsThemBack) {
  RunRecord other = run_of({measured("b.other", 1)});
  other.suite = "test_y";
  other.settings.seed = 5;
  store("x", run_of({measured("a.one", 1)}));
  store("y", other);
  EXPECT_EQ(merge_all().last_line(), "2 passed, 0 failed, 0 skipped");
  EXPECT_EQ(merge_all().exit_code, 0);
  EXPECT_EQ(report({"merge", folder_.file("all"), "--results", folder_.file("again")}).exit_code, 0);
  EXPECT_EQ(folder_.read("again/results.json"), folder_.read("all/results.json"));
}

TEST_F(ClReport, RefusesWhatCannotBeJoined) {
  store("1", run_of({measured("a.one", 1)}, {1, 2}));
  RunRecord second = run_of({measured("a.two", 1)}, {2, 2});
  const auto expect_refusal = [&](const ProgramRun& refused, const std::string& cause) {
    EXPECT_EQ(refused.exit_code, 2) << cause;
    EXPECT_THAT(refused.output, HasSubstr(cause));
  };
  second.settings.seed = 2;
  store("2", second);
  expect_refusal(merge_all(), "different seed");
  second.device.name = "Two";
  store("2", second);
  expect_refusal(merge_all(), "different device");
  folder_.write("2/results.json", std::string(100000, '['));
  expect_refusal(merge_all(), "2/results.json: it is nested too deeply");
  folder_.write("1/journal.jsonl", "");
  expect_refusal(report({"merge", folder_.file("1"), "--results", folder_.file("1")}), "own results");
  expect_refusal(report({"diff", folder_.file("1"), folder_.file("absent")}), "absent");
  expect_refusal(report({}), "merge, diff, compare, baseline or accuracy");
}

TEST_F(ClReport, DiffSortsChangesAndExitsWith1OnARegression) {
  const auto diff = [&](const CaseResult& before, const CaseResult& after, const std::string& heading) {
    const auto changes = report({"diff", store("old", run_of({before})), store("new", run_of({after}))});
    EXPECT_THAT(changes.output, HasSubstr(heading));
    return changes.exit_code;
  };
  EXPECT_EQ(
      diff(measured("a.b", 1), measured("a.b", 9), "New failures (1):\n  a.b: Pass 1 ulp -> Fail 9 ulp"), 1);
  EXPECT_EQ(diff(measured("a.b", 1), expected_to_fail(measured("a.b", 9)), "New failures"), 1);
  EXPECT_EQ(diff(measured("a.b", 9), measured("a.b", 90), "Failures that got worse"), 1);
  EXPECT_EQ(diff(measured("a.b", 1), measured("a.b", 2), "Less accurate"), 1);
  EXPECT_EQ(diff(measured("a.b", 1), skipped("a.b"), "No longer judged"), 1);
  EXPECT_EQ(diff(measured("a.b", 9), measured("a.b", 1), "Fixed"), 0);
  EXPECT_EQ(diff(measured("a.b", 9), measured("a.b", 9), "0 regressions, 1 unchanged"), 0);
  EXPECT_EQ(diff(measured("a.b", 1), measured("a.b", 1.01), "1 unchanged"), 0);
  EXPECT_EQ(report({"diff", folder_.file("old"), folder_.file("new"), "--tolerance", "0"}).exit_code, 1);
}

TEST_F(ClReport, DiffSeesAFailureSpreadMoveOrStopCompiling) {
  const Evidence old = wrong_values("1..2", {4});
  const auto diff = [&](const std::vector<Evidence>& now, std::uint64_t seed = 1) {
    RunRecord after = run_with({case_of("sin", now)});
    after.settings.seed = seed;
    return report({"diff", store("old", run_with({case_of("sin", {old})})), store("new", after)});
  };
  Evidence everywhere = old;
  everywhere.count = 100'000;
  for (const Evidence& worse : {everywhere, wrong_values("-2..-1", {4}), wrong_values("1..2", {1}),
                                with_flaw(flaws::kNan, old), with_flaw(flaws::kError, old)}) {
    for (const std::uint64_t seed : {1, 2}) {
      const auto changes = diff({worse}, seed);
      EXPECT_EQ(changes.exit_code, 1);
      EXPECT_THAT(changes.output, HasSubstr("Failures that got worse (1)"));
    }
  }
  EXPECT_THAT(diff({old, wrong_values("-8", {1})}).output, HasSubstr("New faults (1):"));
  EXPECT_EQ(diff({old}).exit_code, 0);
  EXPECT_EQ(diff({wrong_values("1.5", {4}, 14)}, 2).exit_code, 0);
}

TEST_F(ClReport, DiffNoticesLostResults) {
  RunRecord other = run_of({measured("b.other", 1)});
  other.suite = "test_y";
  const std::string whole = store("old/x", run_of({measured("a.one", 1), measured("a.two", 1)}));
  store("old/y", other);
  const std::string shard = store("shard", run_of({measured("a.one", 1)}, {1, 2}, {"a.one", "a.two"}));
  EXPECT_THAT(report({"diff", whole, shard}).output, HasSubstr("No longer judged (1):\n  a.two"));
  EXPECT_THAT(report({"diff", folder_.file("old"), whole}).output,
              HasSubstr("No longer judged (1):\n  b.other"));
  EXPECT_EQ(report({"diff", shard, shard}).exit_code, 0);
  EXPECT_EQ(report({"diff", whole, store("unrelated", run_of({measured("a.three", 1)}))}).exit_code, 2);
}

TEST_F(ClReport, PutsDevicesSideBySide) {
  RunRecord second = run_of({measured("a.same", 2), measured("a.differs", 9)});
  second.device = {"pid1 id0", "CPU", "Two\x1b[31m", "P", "1"};
  store("pid0_id0", run_of({measured("a.same", 1), measured("a.differs", 1)}));
  store("pid1_id0", second);
  EXPECT_THAT(report({"compare", folder_.path()}).output,
              AllOf(HasSubstr("[2] Two\\x1b"), HasSubstr("a.differs  Pass 1 ulp  Fail 9 ulp\n"),
                    Not(HasSubstr("a.same"))));
  EXPECT_THAT(report({"compare", folder_.path(), "--all"}).output,
              HasSubstr("a.same     Pass 1 ulp  Pass 2 ulp\n"));
}

}  // namespace
}  // namespace clproof::testing
