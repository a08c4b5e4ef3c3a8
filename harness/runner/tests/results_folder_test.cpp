// A results folder loses nothing of an earlier run, and shows nothing of it as current.

#include <gmock/gmock.h>

#include "clproof/ocl/api.hpp"
#include "testing/run_program.hpp"
#include "text/escape.hpp"

namespace clproof::testing {
namespace {

using ::testing::AllOf;
using ::testing::HasSubstr;
using ::testing::Not;
using Words = std::vector<std::string>;

class ResultsFolder : public ::testing::Test {
 protected:
  Words command(Words words, const std::string& results = "out") const {
    words.insert(words.begin(), {built("tests/mock_suite"), "--results", folder_.file(results), "--marker",
                                 folder_.file("calm"), "--gtest_also_run_disabled_tests", "--jobs", "1"});
    return words;
  }

  ProgramRun run(const Words& words) const { return run_program(command(words)); }

  ProgramRun run_on_a_broken_driver(const Words& words) const {
    return run_program(command(words),
                       with_layer({{"device_number", std::to_string(CL_DEVICE_TYPE), "not a number"}}));
  }

  ProgramRun merge() const {
    return run_program(
        {built("bin/cl_report"), "merge", folder_.file("out"), "--results", folder_.file("all")});
  }

  bool has(const std::string& name) const { return std::filesystem::exists(folder_.file(name)); }

  void replace_in_journal(const std::string& text, const std::string& replacement) const {
    std::string journal = folder_.read("out/journal.jsonl");
    folder_.write("out/journal.jsonl", journal.replace(journal.find(text), text.size(), replacement));
  }

  TemporaryFolder folder_;
};

TEST_F(ResultsFolder, AnEarlierRunIsMovedAsideWholeAndCanBeResumedThere) {
  run({"good.first", "driver.reproducible", "host.memory"});
  folder_.write("out/notes.txt", "mine");
  const std::string earlier = "out/.earlier/1-unfinished";
  EXPECT_THAT(run({"late"}).output, HasSubstr(folder_.file(earlier)));
  EXPECT_FALSE(has("out/reproducers"));
  EXPECT_TRUE(has(earlier + "/reproducers/driver.reproducible.cl"));
  EXPECT_TRUE(has("out/notes.txt"));
  EXPECT_EQ(merge().last_line(), "1 passed, 0 failed, 0 skipped");

  folder_.write("calm", "");
  EXPECT_EQ(run_program(command({"good.first", "driver.reproducible", "host.memory", "--resume"}, earlier))
                .last_line(),
            "2 passed, 1 failed, 0 skipped");
}

TEST_F(ResultsFolder, BadUsageMovesNothingAndTheOldStatusesServeAsABaseline) {
  run({"bad.value"});
  EXPECT_EQ(run({"good", "--baseline", folder_.file("absent.csv")}).exit_code, 2);
  EXPECT_EQ(run({"good", "--resume", "--seed", "2"}).exit_code, 2);
  EXPECT_FALSE(has("out/.earlier"));
  EXPECT_EQ(run({"good", "bad.value", "--baseline", folder_.file("out/results.csv")}).exit_code, 0);
}

TEST_F(ResultsFolder, NoResultOfAnotherSetOfDevicesStays) {
  run({"good"});
  run({"bad.value", "--all-devices", "pid0", "id0"});
  EXPECT_EQ(merge().last_line(), "0 passed, 1 failed, 0 skipped");
  std::filesystem::rename(folder_.file("out/pid0_id0"), folder_.file("out/pid9_id0"));
  run({"late", "--all-devices", "pid0", "id0"});
  EXPECT_EQ(merge().last_line(), "1 passed, 0 failed, 0 skipped");
  EXPECT_TRUE(has("out/pid9_id0/.earlier/1/journal.jsonl"));
}

TEST_F(ResultsFolder, ADriverThatFailsAtOnceLeavesNothingGreenAndLosesNothing) {
  const Words all_devices{"good", "--all-devices", "pid0", "id0", "--resume"};
  run(all_devices);
  EXPECT_EQ(run_on_a_broken_driver(all_devices).exit_code, 1);
  EXPECT_THAT(merge().output, HasSubstr("left no results"));
  EXPECT_THAT(run(all_devices).output, HasSubstr("Reused 2 results"));
  EXPECT_EQ(merge().exit_code, 0);

  EXPECT_EQ(run_on_a_broken_driver({"good"}).exit_code, 1);
  EXPECT_EQ(merge().exit_code, 2);
  EXPECT_TRUE(has("out/pid0_id0/.earlier/1/results.json"));
}

TEST_F(ResultsFolder, ASecondRunIsRefusedWhileTheFirstGoesOn) {
  folder_.write("calm.sh", text::shell_command(command({"bad.value"})) + " 2>" +
                               text::shell_command({folder_.file("second")}) + "; [ $? = 2 ]");
  EXPECT_EQ(run({"good", "command"}).last_line(), "3 passed, 0 failed, 0 skipped");
  EXPECT_THAT(folder_.read("second"), HasSubstr("another run is using"));
  EXPECT_THAT(folder_.read("out/journal.jsonl"), HasSubstr("good.first"));
}

TEST_F(ResultsFolder, ClosedStandardStreamsReachNoFile) {
  for (const char* closing : {" >&-", " <&- >&- 2>&-"}) {
    EXPECT_EQ(run_program({"bash", "-c", text::shell_command(command({"good"})) + closing}).exit_code, 0);
    EXPECT_THAT(run({"good", "--resume"}).output,
                AllOf(HasSubstr("Reused 2 results"), Not(HasSubstr("damaged"))));
    EXPECT_EQ(folder_.read("out/.lock"), "");
  }
}

TEST_F(ResultsFolder, ADamagedLineCostsItsCaseAndItsReproducer) {
  run({"good", "driver.reproducible"});
  folder_.write("calm", "");
  replace_in_journal(R"("wrong":4)", R"("wrong":5)");
  const auto resumed = run({"good", "driver.reproducible", "--resume"});
  EXPECT_THAT(resumed.output, AllOf(HasSubstr("Reused 2 results"), HasSubstr("1 damaged line")));
  EXPECT_EQ(resumed.last_line(), "3 passed, 0 failed, 0 skipped");
  EXPECT_FALSE(has("out/reproducers/driver.reproducible.cl"));
}

TEST_F(ResultsFolder, EveryResumptionSaysHowOldItsResultsAre) {
  EXPECT_THAT(run({"good", "--resume"}).output, HasSubstr("Reused 0 results; 2 left to run."));
  replace_in_journal(R"("started":"20)", R"("started":"19)");
  EXPECT_THAT(run({"good", "late", "--resume"}).output,
              ::testing::ContainsRegex("Reused 2 results of the run that started at 19.*Z; 1 left"));
  EXPECT_THAT(run({"good", "late", "--resume"}).output,
              HasSubstr("Reused 3 results of the run that started at 19"));
}

}  // namespace
}  // namespace clproof::testing
