#pragma once

#include <string>
#include <string_view>

#include "report/fault_list.hpp"
#include "report/results.hpp"

namespace clproof {

// A fault for a terminal or a log: its severity and title, then an example, the rule and its cases. A new one
// gets the whole example, and the command that reruns it. Safe to print.
std::string fault_text(const Fault& fault);

// The run's faults under their headings, each block after an empty line; empty if it has none.
std::string faults_text(const RunRecord& run, bool use_colour);

// Red for a failure, yellow if there are known faults or nothing passed, green otherwise.
Outcome colour_of(const RunRecord& run);
std::string in_colour(std::string_view text, Outcome colour);

}  // namespace clproof
