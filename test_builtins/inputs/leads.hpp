#pragma once

#include <algorithm>
#include <array>
#include <cstddef>
#include <vector>

#include "numbers/table.hpp"

namespace clproof::builtins {

// The points with the largest errors so far, of which no two lie close together.
class Leads {
 public:
  static constexpr std::size_t kKept = 512;

  struct Lead {
    std::array<Bits, 8> operands;
    float share;  // of the limit
  };

  Leads() = default;
  explicit Leads(std::vector<Type> types) : types_(std::move(types)) {}

  // A smaller share has no chance.
  float threshold() const { return threshold_; }
  void raise_threshold(float share) { threshold_ = std::max(threshold_, share); }

  void add(const Lanes& operands, float share) { add(operands.data(), share); }
  void merge(const Leads& other);

  // The largest first.
  std::vector<Lead> best(std::size_t count);

 private:
  struct Record {
    Bits place = 0;
    float share = 0;
  };

  void add(const Bits* operands, float share);
  Bits place_of(const Bits* operands) const;
  void prune();

  std::vector<Type> types_;
  std::vector<Record> records_;  // the best at some places: most points lose to one, and need no sort
  std::vector<Lead> leads_;
  float threshold_ = 0;
};

}  // namespace clproof::builtins
