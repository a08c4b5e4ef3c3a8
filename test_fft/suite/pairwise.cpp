#include <algorithm>
#include <bitset>

#include "suite/features.hpp"

namespace clproof::fft_checks {
namespace {

constexpr std::size_t kMostValues = std::ranges::max(kValueCounts);
constexpr std::size_t kSlots = kFeatureCount * kMostValues;

// With this many, every possible pair is in some candidate, which a unit test confirms.
constexpr std::size_t kCandidates = 3000;

using Pairs = std::bitset<kSlots * kSlots>;

template <class Visit>
void for_each_pair(const Choice& choice, Visit visit) {
  for (std::size_t a = 0; a < kFeatureCount; ++a) {
    for (std::size_t b = 0; b < a; ++b)
      visit((a * kMostValues + choice[a]) * kSlots + b * kMostValues + choice[b]);
  }
}

std::size_t gain(const Choice& choice, const Pairs& covered) {
  std::size_t fresh = 0;
  for_each_pair(choice, [&](std::size_t pair) { fresh += covered[pair] ? 0 : 1; });
  return fresh;
}

// Changes one feature at a time for as long as that covers more.
Choice improve(Choice choice, const Pairs& covered) {
  for (std::size_t before = 0; before < gain(choice, covered);) {
    before = gain(choice, covered);
    for (std::size_t feature = 0; feature < kFeatureCount; ++feature) {
      Choice other = choice;
      for (other[feature] = 0; other[feature] < kValueCounts[feature]; ++other[feature]) {
        if (is_possible(other) && gain(other, covered) > gain(choice, covered)) choice = other;
      }
    }
  }
  return choice;
}

}  // namespace

std::vector<Choice> pairwise_choices(Random& random) {
  std::vector<Choice> candidates(kCandidates);
  for (Choice& candidate : candidates) candidate = draw_choice(random);

  std::vector<Choice> chosen;
  Pairs covered;
  while (!candidates.empty()) {
    const auto fresh_pairs = [&](const Choice& choice) { return gain(choice, covered); };
    chosen.push_back(improve(std::ranges::max(candidates, {}, fresh_pairs), covered));
    for_each_pair(chosen.back(), [&](std::size_t pair) { covered.set(pair); });
    std::erase_if(candidates, [&](const Choice& choice) { return fresh_pairs(choice) == 0; });
  }
  return chosen;
}

}  // namespace clproof::fft_checks
