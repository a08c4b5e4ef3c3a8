#include <gtest/gtest.h>

#include <algorithm>
#include <set>

#include "cases/random.hpp"
#include "cli/program.hpp"
#include "runner/journal.hpp"
#include "runner/work_queue.hpp"
#include "testing/run_program.hpp"

namespace clproof {
namespace {

TEST(Shards, AreEvenAndCoverEveryPartOnce) {
  const Case single{.name = "a.single"};
  const Case sweep{.name = "a.sweep", .parts = 22};
  for (std::size_t count = 1; count < 30; ++count) {
    std::set<std::pair<const Case*, std::size_t>> seen;
    for (std::size_t index = 1; index <= count; ++index) {
      const auto units = units_of({&single, &sweep}, {index, count});
      EXPECT_LE(units.size() - 23 / count, 1);
      for (const Unit& unit : units) EXPECT_TRUE(seen.emplace(unit.test, unit.part).second);
    }
    EXPECT_EQ(seen.size(), 23);
  }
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
    EXPECT_EQ(Journal::read(folder.path())->cases.size(), (std::ranges::count(cut, '\n') - 1) / 2);
  }
  folder.write("journal.jsonl", whole + "damaged\n");
  EXPECT_THROW(Journal::read(folder.path()), cli::UsageError);
}

TEST(Journal, WithAnyByteChangedIsReadOrRefusedByLine) {
  const testing::TemporaryFolder folder;
  Journal(folder.path(), {.suite = "test_x"}, {{.name = "a.sweep", .parts = 4, .parts_done = {2}}})
      .note_start("a.b", 0);
  const std::string whole = folder.read("journal.jsonl");
  Random random(1, "journal");
  for (int round = 0; round < 500; ++round) {
    std::string damaged = whole;
    damaged[random.below(whole.size())] = random.pick(std::string_view("{}[]\",:-09\n\\\xff"));
    folder.write("journal.jsonl", damaged);
    try {
      const auto run = Journal::read(folder.path());
      for (const auto& result : run->cases)
        EXPECT_TRUE(result.parts_done.empty() || *result.parts_done.rbegin() < result.parts);
    } catch (const cli::UsageError& error) {
      EXPECT_NE(std::string(error.what()).find("journal.jsonl, line "), std::string::npos);
    }
  }
}

}  // namespace
}  // namespace clproof
