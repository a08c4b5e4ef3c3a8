#pragma once

#include <string>
#include <vector>

#include "report/results.hpp"

// Runs against each other, by what each case found: a baseline hides nothing here.
namespace clproof {

struct Changes {
  std::string text;
  std::size_t regressions = 0;
};

// An error has changed once it differs by more than `tolerance`, a share of the smaller one.
Changes changes_between(const RunRecord& before, const RunRecord& after, double tolerance);

// A table with a column for each run, and a row for each case or only for those whose statuses differ.
std::string side_by_side(const std::vector<RunRecord>& runs, bool every_case);

}  // namespace clproof
