#pragma once

#include <cstdint>
#include <random>
#include <set>
#include <string>

#include "planner/planner.hpp"

namespace clproof::fft {

// Finds plans that are worth timing beside the best one so far. Each leaves one part of that decision open,
// and has the planner decide it again with errors in the model's costs.
class Variations {
 public:
  Variations(const Operation& operation, const Target& target) : operation_(operation), target_(target) {}

  // A decision whose kernels have not come before. Nothing if many tries find none.
  std::optional<std::string> next(const Decision& best);

 private:
  bool is_new(const std::string& decision);
  Decision with_open_part(Decision decision);

  const Operation& operation_;
  const Target& target_;
  std::mt19937_64 engine_;  // NOLINT(cert-msc32-c,cert-msc51-cpp): the same plans are tried every time
  std::set<std::string> decisions_;
  std::set<std::size_t> sources_;  // their hashes
};

}  // namespace clproof::fft
