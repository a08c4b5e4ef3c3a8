// What the release with format 1 wrote still opens, whole. The files are from one run of it on PoCL 3.1.

#include <gmock/gmock.h>
#include <nlohmann/json.hpp>

#include "baseline/baseline.hpp"
#include "report/describe.hpp"
#include "report/result_json.hpp"
#include "runner/journal.hpp"
#include "testing/run_program.hpp"
#include "text/files.hpp"

namespace clproof::testing {
namespace {

using ::testing::HasSubstr;

std::string contents_of(const std::string& name) {
  return text::read_file(stored_in_format_1(name), 1 << 20);
}

TEST(Format1, ResultsKeepEveryValue) {
  const std::string old = contents_of("results.json");
  const auto now = nlohmann::json::parse(results_json(parse_results(old))).flatten();
  const auto before = nlohmann::json::parse(old).flatten();
  ASSERT_EQ(before.at("/format_version"), 1);
  for (const auto& [place, value] : before.items()) {
    if (place == "/format_version" || place == "/verdict") continue;
    EXPECT_EQ(now.value(place, nlohmann::json("lost")), value) << place;
  }
}

TEST(Format1, ResultsShowTheirFaultsAndServeEveryCommand) {
  EXPECT_THAT(verdict(parse_results(contents_of("results.json")).at(0)),
              HasSubstr("1 new fault; 3 known driver faults in 3 cases"));
  const TemporaryFolder folder;
  const std::string old = stored_in_format_1("results.json");
  const std::string cl_report = built("bin/cl_report");
  EXPECT_EQ(run_program({cl_report, "merge", old, "--results", folder.path()}).exit_code, 1);
  EXPECT_EQ(folder.read("results.csv"), contents_of("results.csv"));
  EXPECT_EQ(run_program({cl_report, "diff", old, folder.path()}).last_line(), "0 regressions, 6 unchanged");
  EXPECT_THAT(run_program({cl_report, "baseline", old}).output, HasSubstr("tanh.float_special"));
}

TEST(Format1, AJournalHasEveryResult) {
  const auto journal = Journal::read(stored_in_format_1(""));
  ASSERT_TRUE(journal);
  EXPECT_THAT(journal->damaged_lines, ::testing::IsEmpty());
  const RunRecord run = parse_results(contents_of("results.json")).at(0);
  ASSERT_EQ(journal->run.cases.size(), run.cases.size());
  for (const CaseResult& result : run.cases) {
    const auto same = std::ranges::find(journal->run.cases, result.name, &CaseResult::name);
    ASSERT_NE(same, journal->run.cases.end());
    EXPECT_EQ(summarise(*same), summarise(result));
  }
}

TEST(Format1, BaselinesJudgeTheOldResultsAsTheyDid) {
  const auto statuses_under = [](const std::string& name) {
    const Baseline baseline = Baseline::read(stored_in_format_1(name));
    RunRecord run = parse_results(contents_of("results.json")).at(0);
    std::string lines;
    for (CaseResult& result : run.cases) {
      result.expected = baseline.expectation_of(result.name);
      result.conclude();
      lines += result.name + "," + std::string(status_name(result.status)) + "\n";
    }
    return lines;
  };
  EXPECT_EQ(statuses_under("baseline.csv"), contents_of("results.csv"));
  EXPECT_THAT(statuses_under("pocl-3.1.csv"), ::testing::Not(HasSubstr(",Fail")));
}

}  // namespace
}  // namespace clproof::testing
