#include <gmock/gmock.h>

#include <numeric>
#include <set>

#include "suite/features.hpp"
#include "suite/groups.hpp"
#include "suite/switches.hpp"

namespace clproof::fft_checks {
namespace {

using ::testing::ElementsAre;
using PairSet = std::set<std::array<std::size_t, 4>>;

void add_pairs(PairSet& pairs, const Choice& choice) {
  for (std::size_t a = 0; a < kFeatureCount; ++a) {
    for (std::size_t b = 0; b < a; ++b) pairs.insert({a, choice[a], b, choice[b]});
  }
}

TEST(FftPairwise, CoversEveryPossiblePair) {
  std::size_t all_pairs = 0;
  for (std::size_t a = 0; a < kFeatureCount; ++a) {
    for (std::size_t b = 0; b < a; ++b) all_pairs += kValueCounts[a] * kValueCounts[b];
  }
  // A real side that is planar (two kinds, two values each), and one planar side in place (two values).
  constexpr std::size_t kImpossiblePairs = 6;
  for (const char* set : {"small", "large"}) {
    Random random(0, set);
    PairSet covered;
    for (const Choice& choice : kFeatures.pairwise(random)) {
      EXPECT_TRUE(is_possible(choice));
      add_pairs(covered, choice);
    }
    EXPECT_EQ(covered.size(), all_pairs - kImpossiblePairs);
  }
}

TEST(FftFeatures, DrawnProblemsAreValidAndRerunFromTheirText) {
  Random random(1, "features");
  for (int draw = 0; draw < 2000; ++draw) {
    const Trial trial = draw_trial(kFeatures.draw(random), 1 << 15, random);
    const Trial again = parse_trial(trial_text(trial));
    ASSERT_TRUE(again.problem == trial.problem && again.choices == trial.choices) << trial_text(trial);
  }
}

TEST(FftFeatures, TheSuitesCallbacksReadBack) {
  const std::string text = "c2r,f64,6x5,out_of_place,in_planar,pre_local,post";
  EXPECT_EQ(trial_text(parse_trial(text)), text);
}

// The suite derives its layouts without the library, so this compares two readings of the manual.
TEST(FftFeatures, TheLibraryResolvesDefaultsAsTheSuiteDoes) {
  Random random(1, "defaults");
  for (int draw = 0; draw < 2000; ++draw) {
    fft::Problem problem = draw_trial(kFeatures.draw(random), 1 << 15, random).problem;
    if (random.below(2) == 0) problem.input.distance = 0;
    if (random.below(2) == 0) problem.output = {problem.output.format};
    fft::Problem explicit_problem;
    try {
      explicit_problem = fft::resolved(problem);
    } catch (const fft::Error&) {
      continue;  // the output that follows this input would overlap itself
    }
    ASSERT_TRUE(layout_of(problem) == layout_of(explicit_problem)) << fft::to_text(problem);
  }
}

TEST(FftSwitches, FindsBothSidesOfEachChangeOnce) {
  std::vector<std::size_t> rungs(5000);
  std::iota(rungs.begin(), rungs.end(), 1);
  const auto route = [](std::size_t n) {
    return n <= 100 ? "short" : n <= 101 ? "odd" : n <= 4096 ? "long" : "huge";
  };
  EXPECT_THAT(rungs_at_switches(rungs, route), ElementsAre(100, 101, 102, 4096, 4097));
  EXPECT_THAT(rungs_at_switches(rungs, [](std::size_t n) { return n % 2 == 0 ? "even" : "odd"; }),
              ElementsAre(1, 2));
  EXPECT_THAT(rungs_at_switches(rungs, [](std::size_t) { return "same"; }), ElementsAre(1, 5000));
}

TEST(FftLengths, TheFullTierHasEveryLengthTo4096) {
  Registry registry;
  add_fixed_cases(registry);
  for (std::size_t length = 1; length <= 4096; ++length) {
    for (const std::string kind : {"c2c_f32_", "c2c_f64_", "r2c_f32_", "c2r_f64_"}) {
      ASSERT_NO_THROW(registry.at("length." + kind + std::to_string(length)));
    }
  }
}

}  // namespace
}  // namespace clproof::fft_checks
