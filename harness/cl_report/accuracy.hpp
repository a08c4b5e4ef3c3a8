#pragma once

#include <string>
#include <vector>

#include "report/results.hpp"

namespace clproof {

enum class TableFormat { kText, kMarkdown, kCsv };

// The largest error and its input for each function and type that has an error in ulps, in the plain build
// mode. Each device has its columns, with the largest error of all its runs.
std::string accuracy_table(const std::vector<RunRecord>& runs, TableFormat format);

}  // namespace clproof
