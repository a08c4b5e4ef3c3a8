#include "inputs/leads.hpp"

#include <algorithm>
#include <tuple>
#include <unordered_set>

namespace clproof::builtins {

void Leads::add(const Bits* operands, float share) {
  constexpr std::size_t kRecords = 4093;
  records_.resize(kRecords);
  const Bits place = place_of(operands);
  Record& record = records_[place % kRecords];
  if (record.place == place && share < record.share) return;
  record = {place, share};
  Lead& lead = leads_.emplace_back(Lead{{}, share});
  std::copy_n(operands, lead.operands.size(), lead.operands.begin());
  if (leads_.size() >= 2 * kKept) prune();
}

void Leads::merge(const Leads& other) {
  for (const Lead& lead : other.leads_) add(lead.operands.data(), lead.share);
}

std::vector<Leads::Lead> Leads::best(std::size_t count) {
  prune();
  return {leads_.begin(), leads_.begin() + static_cast<std::ptrdiff_t>(std::min(count, leads_.size()))};
}

// Points are close if they agree in the exponents and in the upper three tenths of the significands.
Bits Leads::place_of(const Bits* operands) const {
  Bits place = 0;
  for (std::size_t k = 0; k < types_.size(); ++k)
    place = place * 0x9E3779B97F4A7C15 + (operands[k] >> facts_of(types_[k]).precision * 7 / 10);
  return place;
}

// Ties go by the operands, so that the order in which threads found them does not count.
void Leads::prune() {
  std::ranges::sort(leads_, std::greater(),
                    [](const Lead& lead) { return std::tie(lead.share, lead.operands); });
  std::unordered_set<Bits> places;
  std::vector<Lead> kept;
  for (const Lead& lead : leads_) {
    if (places.insert(place_of(lead.operands.data())).second) kept.push_back(lead);
    if (kept.size() < kKept) continue;
    raise_threshold(lead.share);
    break;
  }
  leads_ = std::move(kept);
}

}  // namespace clproof::builtins
