#include "cases/known_fault.hpp"

#include <algorithm>

#include "text/strings.hpp"

namespace clproof {

bool Scope::applies_to(const std::string& case_name, const Topic& topic) const {
  const auto names_it = [&](const std::string& pattern) {
    return text::matches_pattern(pattern, case_name) ||
           (!topic.function.empty() && text::matches_pattern(pattern, topic.function));
  };
  return (modes.empty() || std::ranges::count(modes, topic.mode) != 0) &&
         std::ranges::any_of(functions, names_it);
}

bool Scope::has_flaw(std::string_view flaw, double size) const {
  return flaws.contains(flaw) && (flaw != flaws::kDistance || size <= ceiling);
}

bool Scope::has_overload(const OverloadName& overload) const {
  return overloads.empty() || std::ranges::any_of(overloads, [&](const std::string& item) {
           return item == std::to_string(overload.width) || text::matches_pattern(item, overload.label);
         });
}

bool Scope::covers(const Evidence& evidence) const {
  if (evidence.is_half_reduced && !traits.empty()) return false;
  if (!has_flaw(evidence.flaw, evidence.size) || !std::ranges::includes(evidence.traits, traits))
    return false;
  if (!overloads.empty() && evidence.overloads.empty()) return false;
  if (!std::ranges::all_of(evidence.overloads, [&](const auto& overload) { return has_overload(overload); }))
    return false;
  if (flaws::is_incident(evidence.flaw))
    return text::matches_pattern("*" + message + "*", evidence.message());
  const auto find = [&](std::size_t quantity) { return evidence.region.find(kQuantityNames[quantity]); };
  return InputConditions(*this).hold(
      [&](std::size_t k) { return find(k) == evidence.region.end() ? 0 : find(k)->second.max_exponent; },
      [&](std::size_t k, const ValueSet& allowed) { return allowed.contains(find(k)->second.values); });
}

InputConditions::InputConditions(const Scope& scope) {
  for (const auto& [name, text] : scope.inputs) conditions_.push_back({quantity_index(name), text});
}

const ValueSet& InputConditions::Condition::values_for(int max_exponent) {
  auto found = parsed.find(max_exponent);
  if (found == parsed.end()) found = parsed.emplace(max_exponent, parse_values(text, max_exponent)).first;
  return found->second;
}

std::optional<std::size_t> find_excuse(const std::vector<KnownFault>& known, const Evidence& evidence) {
  for (std::size_t k = 0; k < known.size() && !evidence.is_advisory; ++k) {
    if (known[k].scope.covers(evidence)) return k;
  }
  return std::nullopt;
}

}  // namespace clproof
