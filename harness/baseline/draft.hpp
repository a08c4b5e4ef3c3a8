#pragma once

#include <vector>

#include "baseline/fault_table.hpp"
#include "report/results.hpp"

namespace clproof {

// Rows that excuse what these runs found and little else. The runs are of one driver, and may differ in
// suite, seed and tier. With `keeps_known`, the records that a baseline gave for their cases stay as they
// were.
std::vector<FaultRow> draft_faults(const std::vector<RunRecord>& runs, bool keeps_known);

}  // namespace clproof
