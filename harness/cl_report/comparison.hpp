#pragma once

#include <string>
#include <vector>

#include "report/results.hpp"

// Compares runs by what each case found, whatever their baselines excused.
namespace clproof {

// A case in one run: null where the run does not have it.
using Cell = const CaseResult*;

// Every case of any run, in the order in which they first appear.
std::vector<std::pair<std::string, std::vector<Cell>>> align(const std::vector<const RunRecord*>& runs);

bool is_judged(Cell cell);
std::string_view status_in(Cell cell);
std::string describe_cell(Cell cell);
std::string describe_run(const RunRecord& run);

// A table with a column for each run, and a row for each case or only for those whose statuses differ.
std::string side_by_side(const std::vector<RunRecord>& runs, bool every_case);

}  // namespace clproof
