#include <gmock/gmock.h>
#include <nlohmann/json.hpp>

#include "cases/random.hpp"
#include "report/describe.hpp"
#include "report/html.hpp"
#include "report/result_files.hpp"
#include "report/result_json.hpp"
#include "testing/run_program.hpp"

namespace clproof {
namespace {

using Json = nlohmann::ordered_json;
using ::testing::HasSubstr;

constexpr const char* kHostile = "]]></testcase><script>\"'&\x01\xff";

CaseResult concluded(const std::string& name, const Findings& findings) {
  CaseResult result{.name = name, .parts_done = {0}, .findings = findings};
  result.conclude();
  return result;
}

RunRecord sample_run(const std::string& driver_text) {
  Findings wrong{.compared = 9, .faults = {driver_text}, .subject = "n = 5", .notes = {"a note"}};
  wrong.add_mismatch({{"x = 1", kUnbounded, 2, "ulp"}, "1", "nan", "7.4"});
  wrong.measure({"x = 1", kUnbounded, 2, "ulp"});
  wrong.attachments["c"] = "int main() {}";
  wrong.error_by_exponent = {{-3, 0.5}, {4, kUnbounded}};
  return {.suite = "test_x",
          .command = {"test_x", "a b"},
          .device = {"pid0 id0", "CPU", driver_text, "P", "1"},
          .settings = {Tier::kFull, ~0ULL, {{"--option", "value"}}},
          .cases = {concluded("a.pass", {.compared = 1}), concluded("a.fail", wrong),
                    concluded("b.skip", {.skip_reason = driver_text}),
                    concluded("b.measured", {.compared = 1, .has_limit = false})},
          .unfinished = {"c.later"}};
}

TEST(Status, FollowsFromTheFindings) {
  EXPECT_EQ(concluded("a.b", {}).status, Status::kFail);
  EXPECT_EQ(concluded("a.b", {.has_limit = false}).status, Status::kFail);
  EXPECT_EQ(concluded("a.b", {.compared = 2, .wrong = 1, .skip_reason = "later"}).status, Status::kFail);
  EXPECT_EQ(concluded("a.b", {.compared = 1, .faults = {"stray"}, .has_limit = false}).status, Status::kFail);
}

TEST(Status, GivesTheExitCodeAndTheClosingLines) {
  StatusCounts counts;
  counts.add(Status::kSkip);
  EXPECT_EQ(counts.exit_code(), 77);
  counts.add(Status::kMeasured);
  counts.add(Status::kExpectedFail);
  EXPECT_EQ(counts.exit_code(), 0);
  counts.add(Status::kUnexpectedPass);
  EXPECT_EQ(counts.exit_code(), 1);
  EXPECT_THAT(counts.closing_lines(), ::testing::EndsWith("UnexpectedPass 1\n0 passed, 1 failed, 3 skipped"));
}

TEST(Verdict, BlamesWhomEachCaseNames) {
  RunRecord run{.cases = {concluded("a.b", {.compared = 1}), concluded("a.c", {.wrong = 1})}};
  run.cases[1].blame = Blame::only("the suite", "risky");
  EXPECT_EQ(verdict(run), "no fault found in the driver; 1 risky case failed, which is the suite's fault");
  EXPECT_EQ(run.counts().exit_code(), 1);
  EXPECT_EQ(verdict(parse_results(results_json({run})).at(0)), verdict(run));
  run.cases[1].blame = Blame::driver_or("a peer");
  EXPECT_THAT(verdict(run), ::testing::StartsWith("a peer or the driver failed 1 case"));
}

TEST(Verdict, OfOlderFilesKeepsTheBlameThatTheyImply) {
  const RunRecord other{.suite = "one", .cases = {concluded("a.b", {.wrong = 1})}};
  const RunRecord run{.suite = "two",
                      .settings = {.options = {{"--library", "peer"}}},
                      .cases = {concluded("c.d", {.wrong = 1}), concluded("c.d_tuned", {.wrong = 1})}};
  Json json = Json::parse(results_json({other, run}));
  EXPECT_THAT(verdict(parse_results(json.dump()).at(1)), ::testing::StartsWith("the driver failed 2 cases"));

  json.erase("records_blame");
  for (Json& suite : json.at("suites")) suite.erase("records_blame");
  const auto older = parse_results(json.dump());
  EXPECT_THAT(verdict(older.at(0)), ::testing::StartsWith("the driver failed 1 case"));
  EXPECT_THAT(verdict(older.at(1)),
              ::testing::AllOf(::testing::StartsWith("peer or the driver failed 1 case"),
                               ::testing::EndsWith("1 tuned case failed, which is clproof's fault")));
}

TEST(ResultsJson, ReadsBackWhole) {
  const std::string written = results_json({sample_run("plain")});
  const auto run = parse_results(written).at(0);
  EXPECT_EQ(results_json({run}), written);
  EXPECT_EQ(run.settings.seed, ~0ULL);
  EXPECT_EQ(run.cases[1].findings.worst->error, kUnbounded);
  EXPECT_EQ(explain(run.cases[1]), explain(sample_run("plain").cases[1]));
}

TEST(ResultsJson, RefusesANewerFormat) {
  Json json = sample_run("plain");
  json["format_version"] = kResultsFormatVersion + 1;
  EXPECT_THROW(json.get<RunRecord>(), std::runtime_error);
}

TEST(ResultsJson, RefusesNumbersThatAreNoCounts) {
  Json whole = sample_run("plain");
  whole["cases"][1].update(
      Json::parse(R"({"widths": [1], "error_by_exponent": [[-3, 1]], "error_by_length": [[8, 1]]})"));
  whole["cases"][1]["evidence"][0].update(
      Json::parse(R"({"known": 0, "overloads": [{"label": "f", "width": 1, "plain": true}],
      "region": {"a": {"values": "1", "max_exponent": 127}}})"));
  ASSERT_NO_THROW(whole.get<RunRecord>());
  for (const char* place :
       {"/repeat", "/cases/1/compared", "/cases/1/wrong", "/cases/1/widths/0",
        "/cases/1/error_by_exponent/0/0", "/cases/1/error_by_length/0/0", "/cases/1/evidence/0/count",
        "/cases/1/evidence/0/known", "/cases/1/evidence/0/overloads/0/width",
        "/cases/1/evidence/0/region/a/max_exponent"}) {
    for (const Json& value : Json{-1e300, 1.5, -(1LL << 40), true}) {
      Json damaged = whole;
      damaged.at(Json::json_pointer(place)) = value;
      EXPECT_THROW(damaged.get<RunRecord>(), std::runtime_error) << place << " " << value;
    }
  }
}

TEST(ResultsJson, RefusesALostWorkerThatWouldPassItsCase) {
  Json json = sample_run("plain");
  json["cases"][1]["lost_worker"] = "Pass";
  EXPECT_THROW(json.get<RunRecord>(), std::runtime_error);
}

// A damaged file may still be results, but then everything that reads them must cope.
TEST(ResultsJson, WithAnyValueReplacedIsReadOrRefused) {
  const Json whole = Json::parse(results_json({sample_run("plain"), sample_run("other")}));
  const Json leaves = whole.flatten();
  const std::vector<Json> values{nullptr, -1,     0,    1e300,         ~0ULL,         "",
                                 "../x",  "Pass", true, Json::array(), Json::object()};
  Random random(1, "results");
  int refusals = 0;
  for (int round = 0; round < 400; ++round) {
    Json::json_pointer place(std::next(leaves.begin(), static_cast<int>(random.below(leaves.size()))).key());
    Json damaged = whole;
    damaged[random.below(4) == 0 ? place.parent_pointer() : place] = random.pick(values);
    std::vector<RunRecord> runs;
    try {
      runs = parse_results(damaged.dump());
    } catch (const std::exception&) {
      ++refusals;
      continue;
    }
    EXPECT_EQ(results_json(parse_results(results_json(runs))), results_json(runs)) << place.to_string();
    EXPECT_THAT(report_html(runs), HasSubstr("</html>"));
  }
  EXPECT_GT(refusals, 100);
  EXPECT_LT(refusals, 400);
}

TEST(ResultFiles, StayWellFormedWithHostileText) {
  const testing::TemporaryFolder folder;
  write_result_files({folder.path(), {}, folder.file("khronos.json")}, {sample_run(kHostile)});
  EXPECT_EQ(folder.read("results.csv"), "a.pass,Pass\na.fail,Fail\nb.skip,Skip\nb.measured,Measured\n");
  EXPECT_EQ(folder.read("reproducers/a.fail.c"), "int main() {}");
  EXPECT_THAT(Json::parse(folder.read("results.json")).at("device").at("name").get<std::string>(),
              HasSubstr("<script>"));
  EXPECT_EQ(nlohmann::json::parse(folder.read("khronos.json")), nlohmann::json::parse(R"({
      "cmd": "test_x", "args": "'a b'", "results":
      {"a.pass": "pass", "a.fail": "fail", "b.skip": "skip", "b.measured": "skip", "c.later": "fail"}})"));

  const auto counted = testing::run_program({"xmllint", "--xpath",
                                             "concat(count(//testcase), count(//failure), count(//skipped), "
                                             "count(//error), count(//script), /*/@tests)",
                                             folder.file("junit.xml")});
  EXPECT_EQ(counted.last_line(), "512105");
}

}  // namespace
}  // namespace clproof
