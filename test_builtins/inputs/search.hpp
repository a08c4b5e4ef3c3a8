#pragma once

#include <vector>

#include "cases/random.hpp"
#include "inputs/leads.hpp"

namespace clproof::builtins {

// The points of one round of the search for the worst error.
class SearchRound {
 public:
  SearchRound(Leads& leads, std::vector<Type> types, int round, int rounds);

  bool has_leads() const { return leads_ != 0; }

  // Later rounds keep fewer leads, so a point that is behind all of these is of no use to them.
  float lead_threshold() const { return lead_threshold_; }

  // As Stage::fill.
  void fill(Random& random, std::uint64_t first, std::size_t count, const Table& table) const;

 private:
  std::vector<Type> types_;
  std::size_t leads_ = 0;
  // For each operand: that of each lead, and then a granule of them again.
  std::vector<std::vector<Bits>> centres_;
  bool explores_;
  float lead_threshold_ = 0;
};

}  // namespace clproof::builtins
