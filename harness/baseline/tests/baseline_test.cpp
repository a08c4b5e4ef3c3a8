#include "baseline/baseline.hpp"

#include <gmock/gmock.h>

#include "baseline/index.hpp"
#include "cases/random.hpp"
#include "cli/program.hpp"
#include "testing/run_program.hpp"

namespace clproof {
namespace {

using ::testing::HasSubstr;
using ::testing::ThrowsMessage;

Status against(const std::string& rows, Status status, double error = 10) {
  CaseResult result{.name = "a.b", .parts_done = {0}, .findings = {.compared = 1}};
  if (status == Status::kCrash || status == Status::kTimeout) {
    result.lost_worker = status;
    result.findings.faults = {"the worker was lost"};
  }
  if (status == Status::kSkip) result.findings.skip_reason = "absent";
  if (status == Status::kFail) result.findings.add_mismatch({{"", error, 2, "ulp"}});
  result.expected = Baseline::parse(rows).expectation_of("a.b");
  result.conclude();
  return result.status;
}

TEST(Baseline, ExcusesOnlyTheFailureThatItNames) {
  EXPECT_EQ(against("a.b,Fail", Status::kFail), Status::kExpectedFail);
  EXPECT_EQ(against("a.b,Fail", Status::kCrash), Status::kCrash);
  EXPECT_EQ(against("a.b,Fail", Status::kPass), Status::kUnexpectedPass);
  EXPECT_EQ(against("a.b,Fail", Status::kSkip), Status::kSkip);
  EXPECT_EQ(against("a.b,Pass\na.c,Fail", Status::kFail), Status::kFail);
  EXPECT_EQ(against("a.b,UnexpectedPass", Status::kPass), Status::kPass);
  EXPECT_EQ(against("a.b,ExpectedFail", Status::kTimeout), Status::kExpectedFail);
  EXPECT_EQ(against("a.b,MayFail", Status::kPass), Status::kPass);
  EXPECT_EQ(against("a.b,MayFail", Status::kFail), Status::kExpectedFail);
}

TEST(Baseline, ACeilingDoesNotExcuseALargerError) {
  EXPECT_EQ(against("a.b,Fail,20", Status::kFail, 20), Status::kExpectedFail);
  EXPECT_EQ(against("a.b,Fail,20", Status::kFail, 21), Status::kFail);
  EXPECT_EQ(against("a.b,MayFail,20", Status::kFail, std::nan("")), Status::kFail);
}

TEST(Baseline, NamedFlawsExcuseNoOthers) {
  const auto with_flaws = [](const std::string& row, const std::map<std::string_view, double>& found) {
    CaseResult result{.name = "a.b", .parts_done = {0}, .findings = {.compared = 9, .wrong = 1}};
    for (const auto& [flaw, error] : found) result.findings.add_flaw(flaw, {"x = 1", error});
    result.expected = Baseline::parse(row).expectation_of("a.b");
    result.conclude();
    return result.status;
  };
  const std::pair zero_sign{flaws::kZeroSign, kUnbounded};
  EXPECT_EQ(with_flaws("a.b,Fail,zero_sign", {zero_sign}), Status::kExpectedFail);
  EXPECT_EQ(with_flaws("a.b,Fail,zero_sign", {zero_sign, {flaws::kNan, kUnbounded}}), Status::kFail);
  EXPECT_EQ(with_flaws("a.b,Fail,zero_sign", {zero_sign, {flaws::kDistance, 5}}), Status::kFail);
  EXPECT_EQ(with_flaws("a.b,Fail,5 Zero_Sign", {zero_sign, {flaws::kDistance, 5}}), Status::kExpectedFail);
  EXPECT_EQ(with_flaws("a.b,Fail,5", {zero_sign}), Status::kFail);
  EXPECT_EQ(with_flaws("a.b,Fail,inf", {zero_sign}), Status::kExpectedFail);
  EXPECT_EQ(against("a.b,Fail,nan", Status::kFail, std::nan("")), Status::kFail) << "its suite names no flaw";
}

TEST(Baseline, AKnownHangExcusesNoWrongValue) {
  EXPECT_EQ(against("a.b,MayFail,hang", Status::kTimeout), Status::kExpectedFail);
  EXPECT_EQ(against("a.b,MayFail,hang", Status::kFail), Status::kFail);
  EXPECT_EQ(against("a.b,MayFail,hang", Status::kCrash), Status::kCrash);
}

TEST(Baseline, ReadsWhatPeopleAndSpreadsheetsSave) {
  for (const char* rows : {"\xEF\xBB\xBFName;Status;Ceiling\r\n;;\r\na.b;FAIL;20,5;x\r\n",
                           "# it's \"known\n\n  a.b , fail , 20.5 , a note; with more\n",
                           "\"# quoted, comment\",,\n\"a.b\",\"Fail\",\"20.5\",\"two\n\"\"lines\"\"\"",
                           "format_version,1\ra.b\tFail\t2.05E+01\r", "sep=;\na.b;Fail;20.5 # why",
                           "Known failures, May\nnote,ceiling,status,name\nwhy,20.5,Fail,a.b\n"}) {
    EXPECT_EQ(against(rows, Status::kFail, 20.5), Status::kExpectedFail) << rows;
    EXPECT_EQ(against(rows, Status::kFail, 21), Status::kFail) << rows;
  }
}

TEST(Baseline, NamesTheBadLine) {
  for (const char* row : {"a.c,Flail", "a c,Fail", "a.c", "a.c,Fail,big", "a.c,Fail,-nan", "a.c,Fail,1 2",
                          "a.b,Crash", "a.c,\"Fail", "format_version,3", "a.c;Fail;1,000", "a.c;Fail;1.000",
                          "a.c,Fail,#REF!,note", "a.c,Fail,####", "a.c;Fail;#WERT!"}) {
    EXPECT_THAT([&] { Baseline::parse(std::string("# first\r\na.b,Fail\r\n") + row); },
                ThrowsMessage<cli::UsageError>(HasSubstr("line 3:")))
        << row;
  }
}

TEST(Baseline, TellsASpreadsheetsErrorInTheFirstColumnFromAComment) {
  for (const char* table :
       {"ceiling,name,status\n####,a.b,Pass", "Max error;name;status\n\"#WERT!\";a.b;Fail",
        "ceiling,fault,severity,functions,flaws\n####,t,over the limit,a.b,distance",
        "share,fault,severity,functions,flaws\n#N/A,t,over the limit,a.b,nan"}) {
    EXPECT_THAT([&] { Baseline::parse(table); }, ThrowsMessage<cli::UsageError>(HasSubstr("line 2:")))
        << table;
  }
  EXPECT_NO_THROW(Baseline::parse("ceiling,name,status\n####,,\n########\n# NVIDIA, AMD\n#5,a.b,Flail\n"));
  EXPECT_NO_THROW(Baseline::parse("fault,severity,functions,flaws\n##,,a.b,no flaw\n"));
}

TEST(Baseline, AnyTextIsReadOrRefusedByLine) {
  const std::vector<std::string> pieces{"a.b", "Fail", "MayFail", ",", ";",  "\"",
                                        "\n",  "\r",   "#",       " ", "20", "\xff"};
  Random random(1, "baseline");
  for (int round = 0; round < 5000; ++round) {
    std::string rows;
    for (auto count = random.below(10); count > 0; --count) rows += random.pick(pieces);
    try {
      if (against(rows, Status::kFail) != Status::kFail) {
        EXPECT_THAT(rows, HasSubstr("Fail"));
      }
    } catch (const cli::UsageError& error) {
      EXPECT_THAT(error.what(), ::testing::StartsWith("line "));
    }
  }
}

TEST(BaselineIndex, MatchesDriverAndVersion) {
  const testing::TemporaryFolder folder;
  folder.write("index.csv", "old,Portable*,*,3.1*\nnew,Portable*,*,7.*\n");
  const std::string file = folder.write("new/test_x.csv", "");
  const auto found = [&](const char* suite, const char* version) {
    return find_baseline(folder.path(), suite, {.platform = "Portable CL", .driver_version = version})
        .string();
  };
  EXPECT_EQ(found("test_x", "7.1"), file);
  EXPECT_EQ(found("test_x", "8.0"), "");
  EXPECT_EQ(found("test_y", "7.1"), "");
}

TEST(BaselineIndex, EveryShippedFileReads) {
  std::size_t files = 0;
  for (const auto& file : std::filesystem::recursive_directory_iterator(shipped_baselines_folder())) {
    files += file.is_regular_file() ? 1 : 0;
    if (!file.path().filename().string().starts_with("test_")) continue;
    EXPECT_NO_THROW(Baseline::read(file)) << file;
  }
  EXPECT_GT(files, 0);
}

}  // namespace
}  // namespace clproof
