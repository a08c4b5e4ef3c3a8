// However a run is cut up, it must end with the statuses of a plain one.

#include <gmock/gmock.h>

#include <csignal>

#include "cases/random.hpp"
#include "testing/run_program.hpp"
#include "text/escape.hpp"

namespace clproof::testing {
namespace {

using ::testing::AllOf;
using ::testing::HasSubstr;
using Words = std::vector<std::string>;

class LongRun : public ::testing::Test {
 protected:
  Words command(const std::string& results, const Words& more = {}) const {
    Words words{built("tests/mock_suite"),
                "good",
                "chance",
                "crash.exit",
                "skip",
                "measured",
                "--baseline",
                baseline_,
                "--results",
                folder_.file(results)};
    words.insert(words.end(), more.begin(), more.end());
    return words;
  }

  std::string statuses(const std::string& results) const { return folder_.read(results + "/results.csv"); }

  std::string plain_statuses() const {
    run_program(command("plain"));
    EXPECT_THAT(statuses("plain"), AllOf(HasSubstr(",Pass"), HasSubstr(",Fail"), HasSubstr(",Crash"),
                                         HasSubstr(",ExpectedFail"), HasSubstr(",UnexpectedPass")));
    return statuses("plain");
  }

  static std::string every_other_sweep() {
    std::string rows;
    for (int parts = 2; parts <= 30; parts += 2) rows += "chance.of_" + std::to_string(parts) + ",Fail\n";
    return rows;
  }

  TemporaryFolder folder_;
  std::string baseline_ = folder_.write("baseline.csv", every_other_sweep());
};

TEST_F(LongRun, KilledAtRandomPointsAndResumed) {
  // By the journal's length and not by the clock, so that the kills land inside the run on any machine.
  const std::string kill_at_line = R"(lines=$1 journal=$2; "${@:3}" &
      until [ $(cat "$journal" 2>/dev/null | wc -l) -ge "$lines" ] || ! kill -0 $!; do sleep 0.01; done
      kill -KILL $!; wait $!)";
  Random random(1, "kills");
  int kills = 0;
  for (auto line = random.between(1, 90); line < 460; line += random.between(40, 140)) {
    Words words = command("killed", {"--resume"});
    words.insert(words.begin(), {"bash", "-c", kill_at_line, "bash", std::to_string(line),
                                 folder_.file("killed/journal.jsonl")});
    kills += run_program(words).exit_code == 128 + SIGKILL ? 1 : 0;
  }
  EXPECT_GE(kills, 2);
  EXPECT_EQ(run_program(command("killed", {"--resume"})).exit_code, 1);
  EXPECT_EQ(statuses("killed"), plain_statuses());
}

TEST_F(LongRun, StoppedByAFullDiskAndResumed) {
  // A limit on the size of files fails a write as a full disk does, and the journal meets it first.
  const auto stopped =
      run_program({"bash", "-c", "trap '' XFSZ; ulimit -f 60; exec " + text::shell_command(command("full"))});
  EXPECT_EQ(stopped.exit_code, 1);
  EXPECT_THAT(stopped.last_line(), AllOf(HasSubstr("cannot write"), HasSubstr("--resume goes on")));
  EXPECT_THAT(run_program({built("bin/cl_report"), "compare", folder_.file("full")}).output,
              HasSubstr("did not finish"));
  run_program(command("full", {"--resume"}));
  EXPECT_EQ(statuses("full"), plain_statuses());
}

TEST_F(LongRun, InSevenShardsMerged) {
  for (const std::string index : {"1", "2", "3", "4", "5", "6", "7"}) {
    run_program(command("shards/" + index, {"--shard", index + "/7"}));
  }
  const auto merged = run_program(
      {built("bin/cl_report"), "merge", folder_.file("shards"), "--results", folder_.file("all")});
  EXPECT_THAT(merged.output, ::testing::AllOf(::testing::HasSubstr("\n\nmock_suite: the driver failed"),
                                              ::testing::Not(::testing::HasSubstr("missing:"))));
  EXPECT_EQ(statuses("all"), plain_statuses());
  EXPECT_EQ(
      run_program({built("bin/cl_report"), "diff", folder_.file("plain"), folder_.file("all")}).last_line(),
      "0 regressions, 35 unchanged");
}

TEST_F(LongRun, ARoundRobinShardStillMergesButIsNotResumed) {
  for (const std::string index : {"1", "2"}) run_program(command("old/" + index, {"--shard", index + "/2"}));
  const auto make_older = run_program(
      {"bash", "-c", R"(sed -zi -E 's/,\s*"balanced": ?true//' "$0"/*/*.json*)", folder_.file("old")});
  ASSERT_EQ(make_older.exit_code, 0);
  const std::string journal = folder_.read("old/1/journal.jsonl");
  const auto refused = run_program(command("old/1", {"--shard", "1/2", "--resume"}));
  EXPECT_EQ(refused.exit_code, 2);
  EXPECT_THAT(refused.output, HasSubstr("different division into shards: the journal has round-robin"));
  EXPECT_EQ(folder_.read("old/1/journal.jsonl"), journal);
  run_program({built("bin/cl_report"), "merge", folder_.file("old"), "--results", folder_.file("all")});
  EXPECT_EQ(statuses("all"), plain_statuses());
}

TEST_F(LongRun, AFaultThatNeedsItsPackIsFoundInShardsAndAfterAResume) {
  const auto run = [&](const std::string& results, Words words) {
    words.insert(words.begin(), {built("tests/mock_suite"), "--results", folder_.file(results)});
    run_program(words);
    return statuses(results);
  };
  EXPECT_THAT(run("shard", {"packed", "--shard", "1/2"}), HasSubstr("packed.wrong,Fail"));
  run("resumed", {"packed.unbuildable", "pack.guilty"});
  EXPECT_EQ(run("resumed", {"packed", "pack", "--resume"}), run("plain", {"packed", "pack"}));
}

TEST_F(LongRun, InShardsUnderGnuParallel) {
  if (run_program({"parallel", "--version"}).output.find("GNU parallel") == std::string::npos) {
    GTEST_SKIP() << "GNU parallel is not installed";
  }
  Words words = command("shards/{}", {"--shard", "{}/3", ":::", "1", "2", "3"});
  words.insert(words.begin(), {"parallel", "--quote"});
  run_program(words, {{"HOME", folder_.path()}});
  run_program({built("bin/cl_report"), "merge", folder_.file("shards"), "--results", folder_.file("all")});
  EXPECT_EQ(statuses("all"), plain_statuses());
}

TEST_F(LongRun, AFlakeFailsWhateverTheBaselineSays) {
  const auto run = [&](Words words) {
    words.insert(words.begin(), {built("tests/mock_suite"), "flaky", "--results", folder_.file("out"),
                                 "--baseline", folder_.write("may.csv", "flaky.alone,MayFail")});
    return run_program(words);
  };
  EXPECT_EQ(run({}).exit_code, 0);
  EXPECT_THAT(run({"--repeat", "3"}).output,
              AllOf(HasSubstr("the same data gave 2 Pass, 1 Fail"), HasSubstr("--seed 1 --repeat 3")));
  EXPECT_EQ(statuses("out"), "flaky.alone,Fail\nflaky.packed,Fail\nflaky.steady,Pass\n");
  run({"--repeat", "3", "--signal", "6"});
  EXPECT_EQ(statuses("out"), "flaky.alone,Crash\nflaky.packed,Crash\nflaky.steady,Pass\n");
}

}  // namespace
}  // namespace clproof::testing
