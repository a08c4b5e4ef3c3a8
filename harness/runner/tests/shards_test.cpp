#include "runner/shards.hpp"

#include <gmock/gmock.h>

#include <algorithm>
#include <cmath>
#include <set>

#include "cases/random.hpp"

namespace clproof {
namespace {

using ::testing::ElementsAre;

Case taking(double seconds, const std::string& name, std::size_t parts = 1, const std::string& pack = "") {
  return {.name = name, .pack = pack, .parts = parts, .expected_seconds = [seconds] { return seconds; }};
}

std::vector<Unit> share_of(const std::vector<Case>& cases, const Shard& shard) {
  std::vector<const Case*> pointers;
  pointers.reserve(cases.size());
  for (const Case& test : cases) pointers.push_back(&test);
  return units_of(pointers, shard);
}

// For each shard, the names of its units, with the part of a sweep.
std::vector<std::string> shares_of(const std::vector<Case>& cases, std::size_t count) {
  std::vector<std::string> shares(count);
  for (std::size_t index = 1; index <= count; ++index) {
    for (const Unit& unit : share_of(cases, {index, count}))
      shares[index - 1] += unit.test->name + (unit.test->parts > 1 ? std::to_string(unit.part) : "");
  }
  return shares;
}

TEST(Shards, ALongCaseWeighsAsMuchAsManyShortOnes) {
  EXPECT_THAT(shares_of({{"a"}, {"b"}, taking(4, "L"), {"c"}, {"d"}}, 2), ElementsAre("L", "abcd"));
}

TEST(Shards, KindsThatAlternateAreMixed) {
  EXPECT_THAT(shares_of({{"a"}, {"A"}, {"b"}, {"B"}}, 2), ElementsAre("aB", "Ab"));
}

TEST(Shards, APackStaysWholeButForTheLaterPartsOfItsSweeps) {
  EXPECT_THAT(shares_of({taking(1, "a", 1, "p"), {"x"}, taking(12, "s", 3, "p"), taking(1, "b", 1, "p")}, 3),
              ElementsAre("as0b", "s1", "xs2"));
}

TEST(Shards, MayOutnumberTheCases) {
  EXPECT_THAT(shares_of({taking(0, "a"), taking(INFINITY, "b")}, 3), ElementsAre("b", "a", ""));
  EXPECT_THAT(share_of({{"a"}}, {kMostShards, kMostShards}), ::testing::IsEmpty());
}

TEST(Shards, RefuseATimeThatIsNone) {
  EXPECT_THROW(shares_of({taking(NAN, "a")}, 2), std::logic_error);
}

TEST(Shards, CoverEveryUnitOnceAndDifferByOneUnitAtMost) {
  Random random(1, "shards");
  for (std::size_t count = 1; count < 30; ++count) {
    std::vector<Case> cases;
    std::size_t units = 0;
    for (int k = 0; k < 60; ++k) {
      const std::size_t parts = random.below(4) == 0 ? 16 : 1;
      cases.push_back(taking(static_cast<double>(parts << random.below(8)), "a", parts));
      units += parts;
    }
    std::set<std::pair<const Case*, std::size_t>> seen;
    std::vector<double> times(count);
    for (std::size_t index = 1; index <= count; ++index) {
      for (const Unit& unit : share_of(cases, {index, count})) {
        EXPECT_TRUE(seen.emplace(unit.test, unit.part).second);
        times[index - 1] += unit.test->expected_seconds() / static_cast<double>(unit.test->parts);
      }
    }
    EXPECT_EQ(seen.size(), units);
    EXPECT_LE(std::ranges::max(times) - std::ranges::min(times), 128);
  }
}

}  // namespace
}  // namespace clproof
