#pragma once

#include <algorithm>
#include <array>
#include <cstddef>
#include <vector>

#include "cases/random.hpp"

namespace clproof {

// Features that each have a few values, from which the pairwise and the random cases are built.
template <std::size_t Features>
struct FeatureTable {
  using Choice = std::array<std::size_t, Features>;  // a value for each feature, from 0

  Choice value_counts;
  bool (*is_possible)(const Choice&);

  Choice draw(Random& random) const {
    Choice choice{};
    do {
      for (std::size_t feature = 0; feature < Features; ++feature)
        choice[feature] = random.below(value_counts[feature]);
    } while (!is_possible(choice));
    return choice;
  }

  // A few choices that hold every possible pair of values of two features.
  std::vector<Choice> pairwise(Random& random) const {
    // With this many, every possible pair is in some candidate, which unit tests confirm.
    std::vector<Choice> candidates(3000);
    for (Choice& candidate : candidates) candidate = draw(random);

    std::vector<Choice> chosen;
    Pairs covered(kSlots * kSlots);
    while (!candidates.empty()) {
      const auto fresh_pairs = [&](const Choice& choice) { return gain(choice, covered); };
      chosen.push_back(improve(std::ranges::max(candidates, {}, fresh_pairs), covered));
      for_each_pair(chosen.back(), [&](std::size_t pair) { covered[pair] = true; });
      std::erase_if(candidates, [&](const Choice& choice) { return fresh_pairs(choice) == 0; });
    }
    return chosen;
  }

 private:
  using Pairs = std::vector<bool>;
  static constexpr std::size_t kMostValues = 16;
  static constexpr std::size_t kSlots = Features * kMostValues;

  template <class Visit>
  static void for_each_pair(const Choice& choice, Visit visit) {
    for (std::size_t a = 0; a < Features; ++a) {
      for (std::size_t b = 0; b < a; ++b)
        visit((a * kMostValues + choice[a]) * kSlots + b * kMostValues + choice[b]);
    }
  }

  static std::size_t gain(const Choice& choice, const Pairs& covered) {
    std::size_t fresh = 0;
    for_each_pair(choice, [&](std::size_t pair) { fresh += covered[pair] ? 0 : 1; });
    return fresh;
  }

  // Changes one feature at a time for as long as that covers more.
  Choice improve(Choice choice, const Pairs& covered) const {
    for (std::size_t before = 0; before < gain(choice, covered);) {
      before = gain(choice, covered);
      for (std::size_t feature = 0; feature < Features; ++feature) {
        Choice other = choice;
        for (other[feature] = 0; other[feature] < value_counts[feature]; ++other[feature]) {
          if (is_possible(other) && gain(other, covered) > gain(choice, covered)) choice = other;
        }
      }
    }
    return choice;
  }
};

}  // namespace clproof
