// Which results cl_report takes from a folder that holds several.

#include <gmock/gmock.h>

#include "report/result_files.hpp"
#include "testing/run_program.hpp"

namespace clproof::testing {
namespace {

namespace fs = std::filesystem;
using ::testing::HasSubstr;

constexpr const char* kMonday = "2026-01-05T00:00:00Z";
constexpr const char* kTuesday = "2026-01-06T00:00:00Z";

RunRecord run_with(const std::string& suite, const std::string& started, double error) {
  CaseResult result{.name = suite + ".only", .parts_done = {0}, .findings = {.compared = 1}};
  result.findings.measure({"x = 1", error, 4, "ulp"});
  result.conclude();
  return {.suite = suite, .started = started, .cases = {result}};
}

RunRecord passing(const std::string& suite, const std::string& started) {
  return run_with(suite, started, 1);
}

RunRecord failing(const std::string& suite, const std::string& started) {
  return run_with(suite, started, 9);
}

class StoredRuns : public ::testing::Test {
 protected:
  void store_merge(const std::string& name, const std::vector<RunRecord>& runs) const {
    write_result_files({folder_.file(name)}, runs);
  }

  void store_run(const std::string& name, const RunRecord& run) const {
    folder_.write(name + "/journal.jsonl", "");
    store_merge(name, {run});
  }

  void make_old(const std::string& name) const {
    fs::last_write_time(folder_.file(name), fs::file_time_type::clock::now() - std::chrono::hours(1));
  }

  ProgramRun merge(const std::string& place = "out", const std::string& output = "all") const {
    return run_program(
        {built("bin/cl_report"), "merge", folder_.file(place), "--results", folder_.file(output)});
  }

  TemporaryFolder folder_;
};

TEST_F(StoredRuns, JoinedResultsGiveWayToANewerRunWhateverTheTimesOfTheFiles) {
  store_run("out/a", passing("a", kMonday));
  store_run("out/b", failing("b", kTuesday));
  make_old("out/b/results.json");
  store_merge("out", {passing("a", kMonday), passing("b", kMonday)});
  EXPECT_EQ(merge().last_line(), "1 passed, 1 failed, 0 skipped");
  EXPECT_EQ(merge("out/results.json").exit_code, 0);
}

TEST_F(StoredRuns, JoinedResultsGiveWayToARunThatWentOn) {
  store_merge("out", {passing("a", kMonday)});
  make_old("out/results.json");
  store_run("out/a", failing("a", kMonday));
  EXPECT_EQ(merge().exit_code, 1);
}

TEST_F(StoredRuns, OlderFoldersAndMergesBelowARunAreIgnored) {
  store_run("out", passing("a", kTuesday));
  store_run("out/b", failing("b", kMonday));
  EXPECT_EQ(merge("out", "out/all").exit_code, 0);
  EXPECT_EQ(merge().last_line(), "1 passed, 0 failed, 0 skipped");
}

TEST_F(StoredRuns, NewerFoldersNeverHideARunOrAFailureAboveThem) {
  store_run("own", passing("a", kMonday));
  store_run("own/later", failing("a", kTuesday));
  store_merge("joined", {failing("a", kMonday), failing("b", kMonday)});
  store_run("joined/b", passing("b", kTuesday));
  for (const char* place : {"own", "joined"}) {
    const auto refused = merge(place);
    EXPECT_EQ(refused.exit_code, 2);
    EXPECT_THAT(refused.output, HasSubstr("newer ones in folders below"));
  }
}

TEST_F(StoredRuns, RunsThatWereMovedAsideAreReadOnlyByName) {
  store_run("out/a", passing("a", kMonday));
  store_run("out/.earlier/1", failing("a", kTuesday));
  store_run("out/b/.earlier/1", failing("b", kTuesday));
  EXPECT_EQ(merge().last_line(), "1 passed, 0 failed, 0 skipped");
  EXPECT_EQ(merge("out/b/.earlier/1").exit_code, 1);
}

TEST_F(StoredRuns, ASuiteThatLeftNoResultsIsNotOverlooked) {
  store_run("out/a", passing("a", kMonday));
  store_merge("out", {passing("a", kMonday), passing("b", kMonday)});
  folder_.write("out/b/journal.jsonl", "");
  const auto refused = merge();
  EXPECT_EQ(refused.exit_code, 2);
  EXPECT_THAT(refused.output, HasSubstr("out/b: the run there left no results"));
}

TEST_F(StoredRuns, AMergeLeavesNoReproducerOfTheOneBefore) {
  RunRecord before = failing("a", kMonday);
  before.cases.front().findings.attachments["cl"] = "kernel void k() {}";
  store_merge("all", {before});
  ASSERT_TRUE(fs::exists(folder_.file("all/reproducers/a.only.cl")));
  folder_.write("all/reproducers/mine.cl", "");
  store_run("out", passing("a", kTuesday));
  merge();
  EXPECT_FALSE(fs::exists(folder_.file("all/reproducers/a.only.cl")));
  EXPECT_TRUE(fs::exists(folder_.file("all/reproducers/mine.cl")));
}

}  // namespace
}  // namespace clproof::testing
