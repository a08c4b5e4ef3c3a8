#pragma once

#include <string>

#include "baseline/csv.hpp"

namespace clproof {

// An error ceiling as people and spreadsheets write it. Refuses anything else, and adds `hint` to the reason.
double read_ceiling(const CsvRow& row, const std::string& cell, const std::string& hint = "");

}  // namespace clproof
