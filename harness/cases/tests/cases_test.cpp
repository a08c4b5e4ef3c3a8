#include <gmock/gmock.h>

#include <cmath>

#include "cases/case_context.hpp"
#include "cases/case_filter.hpp"
#include "cases/guarded_buffer.hpp"
#include "cli/program.hpp"

namespace clproof {
namespace {

using ::testing::ElementsAre;
using ::testing::HasSubstr;
using ::testing::ThrowsMessage;

// The values come from a separate implementation of std::seed_seq and MT19937.
TEST(Random, IsTheSameOnEveryPlatform) {
  Random random(0x100000002, "clamp.float");
  EXPECT_EQ(random.bits32(), 905576867U);
  EXPECT_EQ(random.bits64(), 6085951422360944830U);
  EXPECT_EQ(random.below(1000), 114);
  EXPECT_EQ(random.signed_unit<float>(), -0x1.08d690p-3F);
}

TEST(Random, DependsOnSeedAndName) {
  EXPECT_NE(Random(1, "a.b").bits64(), Random(1, "a.c").bits64());
  EXPECT_NE(Random(1, "a.b").bits64(), Random(1 + (1ULL << 32), "a.b").bits64());
}

TEST(Random, SignedUnitsHaveZeroMeanAndFillTheRange) {
  Random random(1, "mean");
  double sum = 0;
  double squares = 0;
  for (int i = 0; i < 10'000; ++i) {
    for (const double value : {random.signed_unit<double>(), double{random.signed_unit<float>()}}) {
      sum += value;
      squares += value * value;
    }
  }
  EXPECT_NEAR(sum / 20'000, 0, 0.02);
  EXPECT_NEAR(squares / 20'000, 1.0 / 3, 0.02);
}

TEST(Findings, AnErrorBeyondItsLimitOrNanFails) {
  for (const double error : {2.0001, std::nan("")}) {
    Findings findings;
    findings.measure({"at the limit", 2, 2, "ulp"});
    EXPECT_FALSE(findings.failed());
    findings.measure({"beyond", error, 2, "ulp"});
    findings.measure({"larger, but allowed", 100, 200, "ulp"});
    EXPECT_TRUE(findings.failed());
    EXPECT_EQ(findings.worst->where, "beyond");
  }
}

TEST(Findings, RefusesANanForALimit) {
  EXPECT_THROW(Findings().measure({"x = 1", 100, std::nan(""), "ulp"}), std::logic_error);
}

TEST(Findings, MergingKeepsTheCountsAndTheLargestErrors) {
  Findings all;
  for (int error = 3; error < 20; ++error) {
    Findings part{.compared = 10};
    part.add_mismatch({{"", static_cast<double>(error), 2, "ulp"}}, 2);
    all.merge(part);
  }
  EXPECT_EQ(all.compared, 170);
  EXPECT_EQ(all.wrong, 34);
  EXPECT_EQ(all.mismatches.size(), Findings::kMismatchesKept);
  EXPECT_EQ(all.failure_size(), 19);
  all.add_mismatch({{"", std::nan(""), 2, "ulp"}});
  EXPECT_EQ(all.failure_size(), kUnbounded);
}

TEST(Poison, IsHugeFiniteAndIndependentOfHowItIsCut) {
  std::vector<float> whole(64);
  std::vector<float> pieces(64);
  fill_with_poison(std::as_writable_bytes(std::span(whole)));
  fill_with_poison(std::as_writable_bytes(std::span(pieces)).first(37));
  fill_with_poison(std::as_writable_bytes(std::span(pieces)).subspan(37), 37);
  EXPECT_EQ(whole, pieces);
  for (const float value : whole) EXPECT_TRUE(std::isfinite(value) && value > 1e30F);

  Findings findings;
  pieces[5] = pieces[6];
  check_unchanged(findings, "the gap", std::as_bytes(std::span(whole)), std::as_bytes(std::span(pieces)));
  EXPECT_THAT(findings.faults, ElementsAre(HasSubstr("the first at byte 20")));
}

TEST(WorkerCache, KeepsTheLatestValueOfEachType) {
  WorkerCache cache;
  int made = 0;
  const auto make = [&] { return ++made; };
  EXPECT_EQ(cache.get<int>("a", make), 1);
  EXPECT_EQ(cache.get<long>("b", make), 2);
  EXPECT_EQ(cache.get<int>("a", make), 1);
  EXPECT_EQ(cache.get<int>("b", make), 3);
}

TEST(Registry, RefusesBadAndRepeatedNames) {
  Registry registry;
  registry.add({"a.b"});
  for (const char* name : {"a.b", "a", "a.", ".b", "a.b.c", "a.b-c", "a b.c"}) {
    EXPECT_THROW(registry.add({name}), std::logic_error) << name;
  }
}

std::vector<std::string> selected(const CaseFilter& filter, Tier tier = Tier::kQuick) {
  Registry registry;
  for (const char* name : {"min.float", "minmag.float", "min.double", "sum.wide"}) registry.add({name});
  registry.add({.name = "deep.all", .tier = Tier::kFull});
  registry.add({.name = "huge.one", .disabled = true});
  std::vector<std::string> names;
  for (const Case* test : select_cases(registry, filter, tier)) names.push_back(test->name);
  return names;
}

TEST(CaseFilter, TakesGroupsNamesAndPatterns) {
  EXPECT_THAT(selected({{"min"}}), ElementsAre("min.float", "min.double"));
  EXPECT_THAT(selected({{"min.double", "*mag*"}}), ElementsAre("minmag.float", "min.double"));
  EXPECT_THAT(selected({.gtest_filter = "m?n*:sum.*-*.double:*mag*"}), ElementsAre("min.float", "sum.wide"));
  EXPECT_THAT(selected({.gtest_filter = "-min*"}, Tier::kFull), ElementsAre("sum.wide", "deep.all"));
  const auto is_wide = [](const Case& test) { return test.name.ends_with("wide"); };
  EXPECT_THAT(selected({.conditions = {{"--only", is_wide}}}), ElementsAre("sum.wide"));
  EXPECT_THAT(selected({.names = {"huge"}, .include_disabled = true}), ElementsAre("huge.one"));
}

TEST(CaseFilter, SaysWhyANameSelectsNothing) {
  const auto refused_with = [](const char* text) { return ThrowsMessage<cli::UsageError>(HasSubstr(text)); };
  EXPECT_THAT([] { selected({{"min", "mim"}}); }, refused_with("'mim' matches no case"));
  EXPECT_THAT([] { selected({{"deep"}}); }, refused_with("--tier full"));
  EXPECT_THAT([] { selected({.gtest_filter = "*huge*"}); }, refused_with("--gtest_also_run_disabled_tests"));
  EXPECT_THAT([] { selected({{std::string(1025, '*')}}); }, refused_with("limit of 1024"));
}

TEST(CaseFilter, APatternAndItsNegationShareOutTheCases) {
  const auto or_none = [](const std::string& filter) {
    try {
      return selected({.gtest_filter = filter});
    } catch (const cli::UsageError&) {
      return std::vector<std::string>();
    }
  };
  const std::vector<std::string> pieces{"*", "*", "?", "min", ".", "float", ":", "m", "[", "\\", "\xff"};
  Random random(1, "filters");
  int splits = 0;
  for (int round = 0; round < 2000; ++round) {
    std::string patterns;
    for (auto count = random.between(1, 6); count > 0; --count) patterns += random.pick(pieces);
    std::vector<std::string> both = or_none(patterns);
    const std::vector<std::string> others = or_none("-" + patterns);
    splits += !both.empty() && !others.empty() ? 1 : 0;
    both.insert(both.end(), others.begin(), others.end());
    EXPECT_THAT(both, ::testing::UnorderedElementsAreArray(selected({}))) << patterns;
  }
  EXPECT_GT(splits, 20);
}

}  // namespace
}  // namespace clproof
