#pragma once

#include "report/results.hpp"

namespace clproof {

// Files without the key `records_blame` imply the blame of each case by its name and by the run's options.
// This applies the rule of the releases that wrote them, which must never change.
void restore_implied_blame(RunRecord& run);

}  // namespace clproof
