#pragma once

#include <optional>
#include <string>
#include <vector>

#include "cases/registry.hpp"

namespace clproof {

struct CaseFilter {
  std::vector<std::string> names;  // groups, full names or * patterns; none selects every case
  std::string gtest_filter;        // POSITIVE:...[-NEGATIVE:...]
  std::optional<bool> tuned;       // only the tuned cases, or only the portable ones
  bool include_disabled = false;
};

// In the registry's order. Throws a cli::UsageError that says why if a name, or the whole filter, selects
// nothing.
std::vector<const Case*> select_cases(const Registry& registry, const CaseFilter& filter, Tier tier);

}  // namespace clproof
