#pragma once

#include <functional>
#include <map>
#include <string>
#include <vector>

#include "cases/registry.hpp"

namespace clproof {

struct CaseFilter {
  std::vector<std::string> names;  // groups, full names or * patterns; none selects every case
  std::string gtest_filter;        // POSITIVE:...[-NEGATIVE:...]
  bool include_disabled = false;

  // What a case must satisfy, by the name of the option that asks for it.
  std::map<std::string, std::function<bool(const Case&)>> conditions;
};

// In the registry's order. Throws a cli::UsageError that says why if a name, or the whole filter, selects
// nothing.
std::vector<const Case*> select_cases(const Registry& registry, const CaseFilter& filter, Tier tier);

}  // namespace clproof
