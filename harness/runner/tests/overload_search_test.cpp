#include "runner/overload_search.hpp"

#include <gmock/gmock.h>

namespace clproof {
namespace {

using Labels = std::vector<std::string>;
using ::testing::ElementsAre;

struct Searched {
  std::vector<Labels> attempts;
  CaseResult result;
};

// A case of four overloads. An attempt crashes if it has all the overloads of one of the `fatal` sets.
Searched search(const std::vector<Labels>& fatal, const Labels& known_widths, bool has_time = true) {
  const Labels all{"f1", "f2", "f4", "f8"};
  const Case test{.overloads = [] {
    return std::vector<OverloadName>{{"f1", 1}, {"f2", 2}, {"f4", 4}, {"f8", 8}};
  }};
  std::vector<KnownFault> known;
  if (!known_widths.empty()) known.push_back({.scope = {.overloads = known_widths, .flaws = {"crash"}}});
  if (known_widths == Labels{"*"}) known.front().scope.overloads.clear();
  OverloadSearch search(test, known);
  Searched searched;
  while (!search.is_done()) {
    const Labels labels = searched.attempts.emplace_back(search.next().empty() ? all : search.next());
    const bool crashes =
        std::ranges::any_of(fatal, [&](const Labels& set) { return std::ranges::includes(labels, set); });
    CaseResult result{.parts_done = {0}, .findings = {.compared = crashes ? 0 : labels.size()}};
    if (crashes) {
      result.lost_worker = Status::kCrash;
      result.findings.faults = {"signal 6"};
    }
    search.take(result, crashes, has_time);
  }
  searched.result = search.result();
  searched.result.known = known;
  searched.result.conclude();
  return searched;
}

Labels blamed(const CaseResult& result) {
  Labels labels;
  for (const Evidence& evidence : result.findings.evidence) {
    for (const OverloadName& overload : evidence.overloads) labels.push_back(overload.label);
  }
  return labels;
}

TEST(OverloadSearch, ACaseThatEndsWellRunsOnce) {
  EXPECT_EQ(search({}, {}).attempts.size(), 1);
}

TEST(OverloadSearch, TracesANewCrashAndJudgesTheRest) {
  const CaseResult result = search({{"f4"}}, {}).result;
  EXPECT_EQ(result.status, Status::kCrash);
  EXPECT_THAT(blamed(result), ElementsAre("f4"));
  EXPECT_EQ(result.findings.compared, 3);
}

TEST(OverloadSearch, ACrashThatNoOverloadShowsAloneStillCounts) {
  EXPECT_EQ(search({{"f1", "f2"}}, {}).result.status, Status::kCrash);
  EXPECT_THAT(blamed(search({{"f1", "f2"}}, {}).result), ElementsAre(kSharedKernel));
  EXPECT_EQ(search({{"f4"}}, {}, false).result.status, Status::kCrash);
}

TEST(OverloadSearch, AKnownCrashRunsApartAndHidesNoOther) {
  const Searched known = search({{"f8"}}, {"4", "8"});
  EXPECT_THAT(known.attempts, ElementsAre(Labels{"f1", "f2"}, Labels{"f4", "f8"}));
  EXPECT_EQ(known.result.status, Status::kExpectedFail);
  EXPECT_EQ(search({{"f8"}, {"f2"}}, {"4", "8"}).result.status, Status::kCrash);
  EXPECT_EQ(search({}, {"4", "8"}).result.findings.compared, 4);
}

TEST(OverloadSearch, AKnownCrashOfNoOverloadInParticularLeavesEachJudged) {
  const CaseResult result = search({{"f1", "f2"}}, {"*"}, false).result;
  EXPECT_EQ(result.status, Status::kExpectedFail);
  EXPECT_EQ(result.findings.compared, 4);
}

TEST(OverloadSearch, AKnownFaultOfSharedKernelsExcusesNoOverloadAlone) {
  const Labels shared{std::string(kSharedKernel)};
  const CaseResult result = search({{"f1", "f2"}}, shared, false).result;
  EXPECT_EQ(result.status, Status::kExpectedFail);
  EXPECT_EQ(result.findings.compared, 4);
  EXPECT_EQ(search({{"f2"}}, shared).result.status, Status::kCrash);
  EXPECT_EQ(search({}, shared).attempts.size(), 1);
}

}  // namespace
}  // namespace clproof
