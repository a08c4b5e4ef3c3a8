#include "cases/evidence.hpp"

#include <algorithm>
#include <span>

#include "text/strings.hpp"

namespace clproof {
namespace {

// An error of this many times the limit cannot come from rounding.
constexpr double kGrossLimits = 100;

// Beyond this many entries, they are told apart only by flaw and excuse.
constexpr std::size_t kMostDetailedEntries = 64;

bool have_one_kind(const Evidence& one, const Evidence& other) {
  const auto same_type = [](const auto& first, const auto& second) {
    return first.first == second.first && first.second.max_exponent == second.second.max_exponent;
  };
  return one.flaw == other.flaw && one.known == other.known && one.is_advisory == other.is_advisory &&
         one.is_special == other.is_special && one.traits == other.traits &&
         one.is_half_reduced == other.is_half_reduced &&
         std::ranges::equal(one.region, other.region, same_type) &&
         (!one.is_advisory || one.example.rule == other.example.rule) &&
         one.overloads.empty() == other.overloads.empty() &&
         (!flaws::is_incident(one.flaw) || one.message() == other.message());
}

// Requires have_one_kind().
template <class Key>
bool operands_agree(const Evidence& one, const Evidence& other, Key key) {
  return std::ranges::all_of(std::span(kQuantityNames).first(kOperandQuantities), [&](std::string_view name) {
    const auto found = one.region.find(name);
    return found == one.region.end() || key(found->second) == key(other.region.find(name)->second);
  });
}

}  // namespace

std::optional<Severity> parse_severity(std::string_view name) {
  for (std::size_t k = 0; k < kSeverityNames.size(); ++k) {
    if (text::equal_ignoring_case(name, kSeverityNames[k])) return static_cast<Severity>(k);
  }
  return std::nullopt;
}

unsigned Quantity::classes() const {
  unsigned classes = 0;
  for (std::size_t k = 0; k < kValueClasses; ++k) {
    ValueSet members;
    for (const bool is_negative : {false, true})
      members.add(range_of(static_cast<ValueClass>(k), is_negative, max_exponent));
    classes |= values.within(members).empty() ? 0 : 1U << k;
  }
  return classes;
}

Severity Evidence::severity() const {
  if (is_advisory) return Severity::kAdvisory;
  if (flaws::is_incident(flaw)) return Severity::kCrash;
  if (flaw == flaws::kNeverWritten) return Severity::kGross;
  if (is_special || flaw == flaws::kZeroSign) return Severity::kSpecial;
  const Measurement& worst = example.measurement;
  const bool is_near = flaw == flaws::kDistance && worst.error <= kGrossLimits * worst.limit;
  return is_near ? Severity::kOverLimit : Severity::kGross;
}

void Evidence::absorb(const Evidence& other) {
  overloads.insert(other.overloads.begin(), other.overloads.end());
  for (const auto& [name, quantity] : other.region)
    region.try_emplace(name, quantity).first->second.values.add(quantity.values);
  count += other.count;
  if (other.size > size) example = other.example;
  size = std::max(size, other.size);
}

void add_evidence(std::vector<Evidence>& list, Evidence added) {
  const auto is_like = [&](const Evidence& kept) {
    if (!have_one_kind(kept, added)) return false;
    return operands_agree(kept, added, [](const Quantity& quantity) { return quantity.values; }) ||
           (kept.overloads == added.overloads &&
            operands_agree(kept, added, [](const Quantity& quantity) { return quantity.classes(); }));
  };
  auto like = std::ranges::find_if(list, is_like);
  if (like == list.end() && list.size() >= kMostDetailedEntries)
    like = std::ranges::find_if(list, [&](const Evidence& kept) { return have_one_kind(kept, added); });
  if (like == list.end()) {
    list.push_back(std::move(added));
  } else {
    like->absorb(added);
  }
}

}  // namespace clproof
