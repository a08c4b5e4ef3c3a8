// `clproof submit`, with a stand-in for sbatch that only notes its arguments. The tests run the jobs
// themselves. scripts/check_host tries a real Slurm.

#include <gmock/gmock.h>

#include "testing/run_program.hpp"
#include "text/escape.hpp"
#include "text/strings.hpp"

namespace clproof::testing {
namespace {

namespace fs = std::filesystem;
using ::testing::AllOf;
using ::testing::EndsWith;
using ::testing::HasSubstr;
using ::testing::Not;
using Words = std::vector<std::string>;

constexpr const char* kSbatch =
    R"([[ $* != *--partition=none* ]] || { echo 'sbatch: no such partition' >&2; exit 1; }
  echo "$*" >>"$0.calls"
  echo "$((40 + $(wc -l <"$0.calls")));cluster"
  [[ $* != *--wait* ]] || exit 77)";

class Submit : public ::testing::Test {
 protected:
  Submit() {
    install_mock("one", "good.*:chance.of_?");
    install_mock("two", "bad.value:late.*:packed.wrong");
    install("sbatch", kSbatch);
    folder_.write("share/clproof/suites.txt", "one\ntwo\n");
    fs::copy(built("bin/clproof"), folder_.file("bin"));
    fs::create_symlink(built("bin/cl_report"), folder_.file("bin/cl_report"));
  }

  void install(const std::string& name, const std::string& script) const {
    fs::permissions(folder_.write("bin/" + name, "#!/bin/bash\n" + script + "\n"), fs::perms::owner_all);
  }

  void install_mock(const std::string& name, const std::string& cases, const std::string& first = {}) const {
    const std::string suite = text::shell_command({built("tests/mock_suite"), "--gtest_filter", cases});
    install(name, first + "\nMOCK_NAME=" + name + " exec " + suite + R"( "$@")");
  }

  ProgramRun submit(Words arguments, Environment environment = {}) const {
    arguments.insert(arguments.begin(),
                     {folder_.file("bin/clproof"), "submit", "--results", folder_.file(out_)});
    environment.try_emplace("PATH", folder_.file("bin") + ":/usr/bin:/bin");
    return run_program(arguments, environment);
  }

  void run_shards(const Words& indices) const {
    for (const std::string& index : indices)
      run_program({"bash", folder_.file(out_ + "/shard.sh")}, {{"SLURM_ARRAY_TASK_ID", index}});
  }

  ProgramRun merge() const { return run_program({"bash", folder_.file(out_ + "/merge.sh")}); }
  Words calls() const { return text::split(text::trim(folder_.read("bin/sbatch.calls")), '\n'); }
  bool has(const std::string& name) const { return fs::exists(folder_.file(name)); }

  TemporaryFolder folder_;
  std::string out_ = "out";
};

TEST_F(Submit, TheJobsGiveTheStatusesOfAPlainRun) {
  run_program({folder_.file("bin/clproof"), "--seed", "7", "--results", folder_.file("plain")});
  EXPECT_EQ(submit({"--shards", "3", "--seed", "7"}).exit_code, 0);
  // Twice, as after a requeue.
  run_shards({"1", "2", "3", "2"});
  EXPECT_THAT(merge().output, Not(HasSubstr("missing")));
  EXPECT_THAT(folder_.read("out/results.csv"), AllOf(folder_.read("plain/results.csv"), HasSubstr(",Fail")));
  EXPECT_FALSE(has("out/shards/2/one/.earlier"));
}

TEST_F(Submit, OptionsGoToBothJobsAndTheMergeWaitsForTheArray) {
  EXPECT_THAT(submit({"--shards=8", "good", "--", "--gpus=1", "-d", "afterok:7"}).output,
              AllOf(HasSubstr("Job 41 runs"), HasSubstr("Job 42 merges")));
  EXPECT_THAT(calls().at(0), AllOf(HasSubstr(" --requeue "), EndsWith(" --gpus=1 -d afterok:7 --array=1-8 " +
                                                                      folder_.file("out/shard.sh"))));
  EXPECT_THAT(calls().at(1), EndsWith(" --gpus=1 -d afterok:7 --output=" + folder_.file("out/merge.log") +
                                      " --dependency=afterany:41 " + folder_.file("out/merge.sh")));
}

TEST_F(Submit, TheMergeMayHaveOptionsOfItsOwn) {
  EXPECT_EQ(submit({"--shards", "2", "--", "--gpus=1", "--", "--wait"}).exit_code, 77);
  EXPECT_THAT(calls().at(0), AllOf(HasSubstr("--gpus"), Not(HasSubstr("--wait"))));
  EXPECT_THAT(calls().at(1), AllOf(HasSubstr("--wait"), Not(HasSubstr("--gpus"))));
}

TEST_F(Submit, AMergeThatNeverRanIsNoPass) {
  const auto cancelled = submit({"--shards", "1", "good", "--", "--", "-W"});
  EXPECT_EQ(cancelled.exit_code, 1);
  EXPECT_THAT(cancelled.output, HasSubstr("the merge ended without results"));
  install("sbatch", R"(SLURM_ARRAY_TASK_ID=1 bash "${@: -1}" >&2; echo 41)");
  EXPECT_EQ(submit({"--shards", "1", "good", "--resume", "--", "--", "-W"}).exit_code, 0);
}

TEST_F(Submit, ALostShardFailsTheMergeUntilItIsResumed) {
  submit({"--shards", "3", "good", "late"});
  run_shards({"1", "3"});
  const auto lost = merge();
  EXPECT_EQ(lost.exit_code, 1);
  EXPECT_THAT(lost.output, HasSubstr("missing: shard 2 of 3 of one"));

  EXPECT_EQ(submit({"--shards", "3", "--resume", "good", "late", "--", "--time=60"}).exit_code, 0);
  EXPECT_FALSE(has("out/report.html"));
  run_shards({"2"});
  EXPECT_EQ(merge().exit_code, 0);
}

TEST_F(Submit, ASuiteThatEveryShardLostFailsTheMergeAndLeavesNoGreenReport) {
  submit({"--shards", "2", "good", "late"});
  EXPECT_EQ(merge().exit_code, 2);
  run_shards({"1", "2"});
  EXPECT_EQ(merge().exit_code, 0);
  for (const char* lost : {"out/shards/1/two", "out/shards/2/two"}) fs::remove_all(folder_.file(lost));
  const auto lost = merge();
  EXPECT_EQ(lost.exit_code, 1);
  EXPECT_THAT(lost.output, HasSubstr("missing: every shard of two"));
  EXPECT_FALSE(has("out/junit.xml"));
}

TEST_F(Submit, ASuiteThatIsLeftOutIsNamedAndNotMissed) {
  install_mock("two", "bad.value", R"([[ $* != *--mood* ]] || { echo "two: no --mood" >&2; exit 2; })");
  EXPECT_THAT(submit({"--shards", "1", "--mood", "calm"}).output, HasSubstr("two: no --mood; left out\n"));
  run_shards({"1"});
  EXPECT_THAT(merge().output, AllOf(HasSubstr("one: "), Not(HasSubstr("missing"))));
}

TEST_F(Submit, EarlierResultsNeverStandInForNewOnes) {
  run_program({folder_.file("bin/clproof"), "good", "--results", folder_.file("out")});
  submit({"--shards", "2", "good"});
  EXPECT_FALSE(has("out/report.html"));
  EXPECT_TRUE(has("out/.earlier/1/report.html"));

  EXPECT_THAT(submit({"--shards", "2", "good"}).output, HasSubstr("add --resume"));
  for (const Words& other :
       {Words{"--shards", "3", "good", "--resume"}, {"--shards", "2", "good", "--seed", "2", "--resume"}})
    EXPECT_THAT(submit(other).output, HasSubstr("cannot resume with other arguments"));
  EXPECT_EQ(calls().size(), 2);
}

TEST_F(Submit, OddWordsStayWords) {
  out_ = "it's 100%a $(touch made)\n";
  const std::string odd = "\"; `touch made` $HOME";
  submit({"--shards", "1", "good", "--marker", odd});
  EXPECT_THAT(calls().at(0), HasSubstr("100%%a"));
  run_shards({"1"});
  EXPECT_EQ(merge().last_line(), "2 passed, 0 failed, 0 skipped");
  EXPECT_THAT(folder_.read(out_ + "/results.json"), HasSubstr(odd));
}

TEST_F(Submit, BadUsageSubmitsNothing) {
  const std::vector<std::pair<Words, std::string>> mistakes{
      {{"--shards", "0"}, "--shards: "},        {{"--shards"}, "--shards: "},
      {{"absent"}, "'absent' matches no case"}, {{"--seed", "random"}, "same seed"},
      {{"--seed=random"}, "same seed"},         {{"--shard", "1/2"}, "--shard"},
      {{"--all-devices"}, "--all-devices"},     {{"--list"}, "--list"},
      {{"--gtest_output=xml"}, "junit.xml"},    {{"--results", folder_.file("a\\b")}, "backslash"},
      {{"--", "--array=1-2%1"}, "--array"},     {{"--", "--", "-a1"}, "--array"}};
  for (auto [arguments, cause] : mistakes) {
    arguments.insert(arguments.begin(), {"--shards", "2"});
    const auto refused = submit(arguments);
    EXPECT_EQ(refused.exit_code, 2) << cause;
    EXPECT_THAT(refused.output, HasSubstr(cause));
  }
  EXPECT_THAT(submit({"--shards", "2", "--baseline", "absent.csv"}).output,
              HasSubstr("cannot read 'absent.csv'"));
  EXPECT_THAT(submit({}).output, HasSubstr("needs --shards N"));
  EXPECT_EQ(
      submit({"--shards", "2"}, {{"CL_CONFORMANCE_RESULTS_FILENAME", folder_.file("k.json")}}).exit_code, 2);
  EXPECT_EQ(submit({"--help"}).exit_code, 0);
  EXPECT_FALSE(has("bin/sbatch.calls") || has("out"));
}

TEST_F(Submit, WhatSlurmRefusesCanBeTriedAgain) {
  const auto refused = submit({"--shards", "2", "--", "--partition=none"});
  EXPECT_EQ(refused.exit_code, 2);
  EXPECT_THAT(refused.output, HasSubstr("no such partition"));

  const auto half = submit({"--shards", "2", "--", "--", "--partition=none"});
  EXPECT_EQ(half.exit_code, 1);
  EXPECT_THAT(half.output, HasSubstr("when job 41 has ended, run: bash " + folder_.file("out/merge.sh")));

  fs::remove(folder_.file("bin/sbatch"));
  const auto absent = submit({"--shards", "2", "--resume"}, {{"PATH", folder_.file("bin")}});
  EXPECT_EQ(absent.exit_code, 2);
  EXPECT_THAT(absent.output, HasSubstr("cannot start sbatch"));
  EXPECT_TRUE(has("out/shard.sh"));
}

}  // namespace
}  // namespace clproof::testing
