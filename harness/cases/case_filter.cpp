#include "cases/case_filter.hpp"

#include <fmt/format.h>

#include <algorithm>

#include "cli/program.hpp"
#include "text/strings.hpp"

namespace clproof {
namespace {

constexpr std::size_t kLongestPattern = 1024;

bool is_named_by(const std::string& word, const Case& test) {
  return text::matches_pattern(word, test.name) || text::matches_pattern(word + ".*", test.name);
}

bool matches_any(std::string_view patterns, const std::string& name) {
  return std::ranges::any_of(text::split(patterns, ':'), [&](const std::string& pattern) {
    return text::matches_pattern(pattern, name);
  });
}

bool passes_gtest_filter(std::string_view filter, const std::string& name) {
  const std::size_t dash = filter.find('-');
  const std::string_view positive = filter.substr(0, dash);
  return (positive.empty() || matches_any(positive, name)) &&
         (dash == std::string_view::npos || !matches_any(filter.substr(dash + 1), name));
}

// Why a case that was asked for stays out; empty if it runs.
std::string obstacle(const Case& test, const CaseFilter& filter, Tier tier) {
  if (test.tier > tier) return fmt::format("needs --tier {}", tier_name(test.tier));
  if (test.disabled && !filter.include_disabled) return "needs --gtest_also_run_disabled_tests";
  for (const auto& [option, keeps] : filter.conditions) {
    if (!keeps(test)) return "is left out by " + option;
  }
  return {};
}

template <class Predicate>
void require_a_case(const Registry& registry, const CaseFilter& filter, Tier tier, const std::string& what,
                    Predicate asked_for) {
  std::string hint = " (--list names the cases)";
  for (const Case& test : registry.cases()) {
    if (!asked_for(test)) continue;
    const std::string reason = obstacle(test, filter, tier);
    if (reason.empty()) return;
    hint = fmt::format(": {} {}", test.name, reason);
  }
  throw cli::UsageError(fmt::format("{} matches no case{}", what, hint));
}

}  // namespace

std::vector<const Case*> select_cases(const Registry& registry, const CaseFilter& filter, Tier tier) {
  for (const auto& patterns : {filter.names, text::split(filter.gtest_filter, ':')}) {
    if (std::ranges::any_of(patterns,
                            [](const std::string& each) { return each.size() > kLongestPattern; })) {
      throw cli::UsageError(
          fmt::format("a name or pattern is longer than the limit of {} bytes", kLongestPattern));
    }
  }
  for (const auto& word : filter.names) {
    require_a_case(registry, filter, tier, "'" + word + "'",
                   [&](const Case& test) { return is_named_by(word, test); });
  }
  const auto asked_for = [&](const Case& test) {
    const auto names_it = [&](const std::string& word) { return is_named_by(word, test); };
    return (filter.names.empty() || std::ranges::any_of(filter.names, names_it)) &&
           passes_gtest_filter(filter.gtest_filter, test.name);
  };
  require_a_case(registry, filter, tier,
                 filter.gtest_filter.empty() ? "the selection" : "--gtest_filter=" + filter.gtest_filter,
                 asked_for);

  std::vector<const Case*> selected;
  for (const Case& test : registry.cases()) {
    if (asked_for(test) && obstacle(test, filter, tier).empty()) selected.push_back(&test);
  }
  return selected;
}

}  // namespace clproof
