#pragma once

#include <optional>
#include <string>

#include "report/fault_list.hpp"
#include "report/results.hpp"

// Results in words, for every kind of report. The text is raw: each writer escapes it for its own format.
namespace clproof {

std::string describe_device(const DeviceRecord& device);

struct Difference {
  std::string what;  // "seed"
  std::string first;
  std::string second;
};

// What keeps two records from being pieces of one run.
std::optional<Difference> first_difference(const RunRecord& first, const RunRecord& second);

// "tier quick, seed 1", and whatever else was asked for.
std::string describe_settings(const RunRecord& run);

// One line: the worst error, the number of wrong values or the reason.
std::string summarise(const CaseResult& result);

// Several lines: what was expected and what came, other faults, notes, and the command that reruns the case.
std::string explain(const CaseResult& result);

// How that C program of the case ended when it was tried.
std::string describe_reproducer(const CaseResult& result, const std::string& suffix);

// One line: where, what came and what was expected; or an incident's first line.
std::string summarise(const Evidence& evidence);

// The same in several lines, with the error, the rule, or an incident's whole message.
std::string explain(const Evidence& evidence);

// What the run says about the driver.
std::string verdict(const RunRecord& run);

}  // namespace clproof
