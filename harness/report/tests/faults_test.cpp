// From the evidence of cases to distinct faults.

#include <gmock/gmock.h>
#include <nlohmann/json.hpp>

#include "report/describe.hpp"
#include "report/fault_text.hpp"
#include "report/result_json.hpp"
#include "testing/made_up_results.hpp"

namespace clproof::testing {
namespace {

using ::testing::ElementsAre;
using ::testing::HasSubstr;

std::vector<std::string> titles_of(const RunRecord& run) {
  std::vector<std::string> titles;
  for (const Fault& fault : faults_of(run)) titles.push_back(fault.title);
  return titles;
}

KnownFault known_hang() {
  return {"It never ends", Severity::kCrash, "it must end", {.flaws = {"hang"}}};
}

RunRecord mixed_run() {
  return run_with({case_of("min", {advisory(wrong_values("0"))}),
                   case_of("fmod", {with_flaw(flaws::kHang, wrong_values("1"))}, "strict", {known_hang()}),
                   case_of("sinpi", {with_flaw(flaws::kZeroSign, wrong_values("1"))}),
                   case_of("log", {wrong_values("1..2")}),
                   case_of("exp", {wrong_values("1..2", {1, 4, 16}, 1e6)})});
}

TEST(Faults, AHalfReducedProgramJoinsTheCauseWhoseTraitsItHas) {
  const auto reduced = [](const std::string& name, const std::set<std::string>& traits,
                          bool is_half_reduced) {
    const Evidence evidence{.flaw = std::string(flaws::kBits),
                            .overloads = {{"a kernel with a " + *traits.rbegin(), 1, false}},
                            .count = 1,
                            .traits = traits,
                            .is_half_reduced = is_half_reduced};
    return case_of(name, {evidence});
  };
  const RunRecord run = run_with({reduced("a", {"barrier", "switch"}, true), reduced("b", {"barrier"}, false),
                                  reduced("c", {"barrier", "struct"}, false), reduced("d", {"loop"}, true)});
  std::vector<std::size_t> sizes;
  for (const Fault& fault : faults_of(run)) sizes.push_back(fault.cases().size());
  EXPECT_THAT(sizes, ElementsAre(2, 1, 1));
}

TEST(Faults, NewOnesComeFirstAndEachKindBySeverity) {
  const RunRecord run = mixed_run();
  std::vector<std::string> order;
  for (const Fault& fault : faults_of(run)) order.push_back(fault.sightings.front().result->topic.function);
  EXPECT_THAT(order, ElementsAre("exp.float", "log.float", "sinpi.float", "fmod.float", "min.float"));
  EXPECT_THAT(faults_text(run, false),
              HasSubstr("[hang or crash] It never ends\n    f(x), x in 1\n    rule: it must end\n"
                        "    cases: fmod.float_strict\n"));
}

TEST(Faults, LeadTheJsonAndReadBackTheSame) {
  const std::string written = results_json({mixed_run()});
  EXPECT_LT(written.find("\"faults\""), written.find("\"cases\""));
  const auto first = nlohmann::json::parse(written).at("faults").at(0);
  EXPECT_EQ(first.at("severity"), "grossly wrong");
  EXPECT_EQ(first.at("rule"), "section 7.4");
  EXPECT_EQ(first.at("cases").at(0), "exp.float_strict");
  EXPECT_EQ(faults_text(parse_results(written).at(0), false), faults_text(mixed_run(), false));
}

TEST(Faults, FailuresWithOneCauseAreOne) {
  std::vector<CaseResult> cases;
  for (const char* function : {"sin", "cos", "tan"}) {
    for (const char* mode : {"strict", "ftz"})
      cases.push_back(case_of(function, {wrong_values("1", {16})}, mode));
  }
  cases.push_back(case_of("exp", {wrong_values("1..2")}, "ftz"));
  EXPECT_THAT(titles_of(run_with(cases)),
              ElementsAre("sin, cos, tan: results beyond the limit, at widths 8, 16",
                          "exp.float: results beyond the limit, for a=1..2, in mode ftz"));
}

TEST(Faults, AKnownOneIsNotPlainGreenAndAnAdvisoryFailsNothing) {
  const RunRecord mixed = mixed_run();
  const RunRecord advised = run_with({mixed.cases[0]});
  EXPECT_EQ(advised.cases[0].status, Status::kPass);
  EXPECT_EQ(colour_of(advised), Outcome::kPassed);
  EXPECT_EQ(verdict(advised), "no fault found in the driver; 1 advisory");

  const RunRecord known = run_with({case_of("abs", {}), mixed.cases[1]});
  EXPECT_EQ(known.counts().exit_code(), 0);
  EXPECT_EQ(colour_of(known), Outcome::kSkipped);
  EXPECT_THAT(verdict(known), HasSubstr("1 known driver fault in 1 case (worst: hang or crash)"));
}

TEST(Faults, AKnownOneThatDidNotShowIsNamed) {
  EXPECT_THAT(known_faults_not_seen(run_with({case_of("fmod", {}, "strict", {known_hang()})})),
              ElementsAre("It never ends"));
  EXPECT_THAT(known_faults_not_seen(mixed_run()), ElementsAre());
  const Evidence no_build = with_flaw(flaws::kError, wrong_values("1"));
  EXPECT_THAT(known_faults_not_seen(run_with({case_of("fmod", {no_build}, "strict", {known_hang()})})),
              ElementsAre());
}

TEST(Faults, WhatOnlyOneRepeatShowsIsNotLost) {
  const KnownFault record{.title = "Off", .scope = {.inputs = {{"a", "1"}}, .flaws = {"distance"}}};
  const CaseResult usual = case_of("sin", {wrong_values("1")}, "strict", {record});
  CaseResult joined =
      join_repeats({usual, case_of("sin", {wrong_values("1"), wrong_values("5")}, "strict", {record})});
  joined.conclude();
  EXPECT_EQ(usual.status, Status::kExpectedFail);
  EXPECT_EQ(joined.status, Status::kFail);
}

}  // namespace
}  // namespace clproof::testing
