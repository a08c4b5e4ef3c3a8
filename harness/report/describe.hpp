#pragma once

#include <string>

#include "report/results.hpp"

// Results in words, for every kind of report. The text is raw: each writer escapes it for its own format.
namespace clproof {

std::string describe_device(const DeviceRecord& device);

// One line: the worst error, the number of wrong values or the reason.
std::string summarise(const CaseResult& result);

// Several lines: what was expected and what came, other faults, notes, and the command that reruns the case.
std::string explain(const CaseResult& result);

// What the run says about the driver.
std::string verdict(const RunRecord& run);

}  // namespace clproof
