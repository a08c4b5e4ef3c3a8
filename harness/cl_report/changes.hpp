#pragma once

#include <string>

#include "report/results.hpp"

namespace clproof {

struct Changes {
  std::string text;
  std::size_t regressions = 0;
};

// By what each case found, whatever baseline the runs had. An error or a share of wrong values has changed
// once it differs by more than `tolerance`, a share of the smaller one.
Changes changes_between(const RunRecord& before, const RunRecord& after, double tolerance);

}  // namespace clproof
