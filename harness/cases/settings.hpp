#pragma once

#include <array>
#include <cstdint>
#include <map>
#include <string>
#include <string_view>
#include <vector>

namespace clproof {

// Each tier holds the cases of the one before it.
enum class Tier { kQuick, kStandard, kFull };

constexpr std::array<std::string_view, 3> kTierNames{"quick", "standard", "full"};

constexpr std::string_view tier_name(Tier tier) {
  return kTierNames.at(static_cast<std::size_t>(tier));
}

// The value of a suite's option that takes none.
constexpr std::string_view kFlagIsGiven = "(given)";

// Everything but the device that decides what a case does.
struct Settings {
  Tier tier = Tier::kQuick;
  std::uint64_t seed = 1;
  std::map<std::string, std::string> options;  // the suite's own, where given

  // Empty if the option was not given.
  std::string option(const std::string& name) const {
    const auto found = options.find(name);
    return found == options.end() ? std::string() : found->second;
  }

  // As on a command line.
  std::vector<std::string> option_words() const {
    std::vector<std::string> words;
    for (const auto& [name, value] : options) {
      words.push_back(name);
      if (value != kFlagIsGiven) words.push_back(value);
    }
    return words;
  }
};

}  // namespace clproof
