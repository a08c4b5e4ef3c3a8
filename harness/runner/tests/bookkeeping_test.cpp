#include <gtest/gtest.h>

#include <algorithm>
#include <set>

#include "cases/random.hpp"
#include "cli/program.hpp"
#include "report/result_files.hpp"
#include "report/result_json.hpp"
#include "runner/earlier_runs.hpp"
#include "runner/journal.hpp"
#include "runner/work_queue.hpp"
#include "testing/run_program.hpp"

namespace clproof {
namespace {

TEST(WorkQueue, AFinishedCaseStaysInItsPackButDoesNotRun) {
  const Case first{.name = "a.first", .pack = "p", .exclusive = true};
  const Case second{.name = "a.second", .pack = "p"};
  const Case loner{.name = "a.loner"};
  WorkQueue queue({{.test = &first, .is_done = true}, {.test = &loner, .is_done = true}, {&second}});
  const Batch batch = queue.take();
  EXPECT_EQ(batch.pack, (std::vector<std::string>{"a.first", "a.second"}));
  EXPECT_EQ(batch.units.size(), 1);
  EXPECT_FALSE(batch.exclusive);
  EXPECT_EQ(queue.peek(), nullptr);
}

TEST(WorkQueue, JoinsPacksAndPutsExclusiveCasesLast) {
  const Case big{.name = "a.big", .exclusive = true};
  const Case first{.name = "a.first", .pack = "p"};
  const Case loner{.name = "a.loner"};
  const Case second{.name = "a.second", .pack = "p"};
  WorkQueue queue(units_of({&big, &first, &loner, &second}, {}));
  const Batch pack = queue.take();
  EXPECT_EQ(pack.pack, (std::vector<std::string>{"a.first", "a.second"}));
  for (const char* name : {"a.loner", "a.big"}) {
    EXPECT_EQ(queue.take().pack, std::vector<std::string>{name});
  }
  EXPECT_EQ(queue.peek(), nullptr);
}

TEST(Journal, CutAtAnyByteKeepsEveryWholeResult) {
  const testing::TemporaryFolder folder;
  {
    Journal journal(folder.path(), {.suite = "test_x"}, {});
    for (const char* name : {"a.first", "a.second"}) {
      journal.note_start(name, 0);
      journal.note_result({.name = name, .parts_done = {0}});
    }
  }
  const std::string whole = folder.read("journal.jsonl");
  for (std::size_t size = whole.find('\n') + 1; size <= whole.size(); ++size) {
    const std::string cut = whole.substr(0, size);
    folder.write("journal.jsonl", cut);
    EXPECT_EQ(Journal::read(folder.path())->run.cases.size(), (std::ranges::count(cut, '\n') - 1) / 2);
  }
}

TEST(Journal, AChangedByteCostsAtMostItsLineAndAltersNoResult) {
  const testing::TemporaryFolder folder;
  RunRecord run{.suite = "test_x"};
  for (const std::size_t part : {0, 1, 2})
    run.cases.push_back({.name = "a.sweep", .parts = 10, .parts_done = {part}, .findings = {.wrong = 9}});
  for (CaseResult& result : run.cases) result.complete_evidence();
  write_result_files({folder.path()}, {run});
  Journal(folder.path(), {.suite = "test_x"}, run.cases).note_start("a.b", 0);
  const std::string whole = folder.read("journal.jsonl");
  Random random(1, "journal");
  for (int round = 0; round < 1000; ++round) {
    std::string damaged = whole;
    const std::size_t place = random.below(whole.size());
    damaged[place] = random.pick(std::string_view("{}[]\",:-012\n\\\xff\0", 15));
    folder.write("journal.jsonl", damaged);
    const auto results = Journal::read(folder.path())->run.cases;
    EXPECT_GE(results.size(), whole[place] == '\n' ? 1 : 2) << damaged;
    for (const CaseResult& result : results) {
      const auto is_same = [&](const CaseResult& written) {
        return results_json({{.cases = {written}}}) == results_json({{.cases = {result}}});
      };
      EXPECT_TRUE(std::ranges::any_of(run.cases, is_same)) << damaged;
    }
  }
}

TEST(Journal, IsRefusedIfNothingSaysWhatTheRunWas) {
  const testing::TemporaryFolder folder;
  folder.write("journal.jsonl", "damaged\n");
  EXPECT_THROW(Journal::read(folder.path()), cli::UsageError);
}

TEST(Journal, OfFormat1OpensEvenWithConsoleTextInIt) {
  const testing::TemporaryFolder folder;
  folder.write("journal.jsonl",
               R"({"format":"clproof-results","format_version":1,"suite":"test_x","clproof_version":"1.0.0",)"
               R"("command":["test_x"],"started":"2026-01-02T03:04:05Z","seconds":0.0,"device":{"selector":)"
               R"("pid0 id0","type":"CPU","name":"One","platform":"P","driver_version":"1"},"tier":"quick",)"
               R"("seed":"1","options":{},"shard":{"index":1,"count":1},"repeat":1,"baseline":"",)"
               R"("selected":[],"unfinished":[],"cases":[]}
test_x on pid0 id0: One
{"start":"a.b","part":0}
{"result":{"name":"a.b","status":"Pass","seconds":0.5,"compared":7,"wrong":0}}
)");
  const auto journal = Journal::read(folder.path());
  ASSERT_EQ(journal->run.cases.size(), 1);
  EXPECT_EQ(journal->run.cases.front().findings.compared, 7);
  EXPECT_EQ(journal->damaged_lines, std::vector<std::size_t>{2});
}

TEST(EarlierRuns, OnlyShortFinishedOnesAreEverDropped) {
  const testing::TemporaryFolder folder;
  const auto move_aside = [&](const RunRecord& run, const std::vector<CaseResult>& journalled) {
    Journal(folder.path(), {}, journalled).note_start("a.b", 0);
    write_result_files({folder.path()}, {run});
    move_run_aside(folder.path());
  };
  const CaseResult slow{.name = "a.slow", .parts_done = {0}, .seconds = 1800};
  const CaseResult fast{.name = "a.fast", .parts_done = {0}, .seconds = 1};
  move_aside({.unfinished = {"a.slow"}}, {});
  move_aside({.cases = {slow}}, {slow});
  move_aside({.cases = {fast}}, {slow, fast});
  folder.write("results.json", "unreadable");
  move_run_aside(folder.path());
  folder.write(".earlier/renamed/results.json", "");
  for (int count = 0; count < 8; ++count) move_aside({.cases = {fast}}, {fast});

  std::set<std::string> kept;
  for (const auto& entry : std::filesystem::directory_iterator(folder.file(".earlier")))
    kept.insert(entry.path().filename());
  EXPECT_EQ(kept, (std::set<std::string>{"1-unfinished", "2-long", "3-unfinished", "4-unfinished", "renamed",
                                         "8", "9", "10", "11", "12"}));
  EXPECT_FALSE(move_run_aside(folder.path()));
}

}  // namespace
}  // namespace clproof
