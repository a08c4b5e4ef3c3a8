#pragma once

#include <nlohmann/json_fwd.hpp>

#include <string>

#include "report/results.hpp"

// Results as JSON, for results.json, the journal and the workers' messages. docs/results.md has the format.
namespace clproof {

constexpr int kResultsFormatVersion = 1;

void to_json(nlohmann::ordered_json& json, const DeviceRecord& device);
void from_json(const nlohmann::ordered_json& json, DeviceRecord& device);
void to_json(nlohmann::ordered_json& json, const CaseResult& result);
void from_json(const nlohmann::ordered_json& json, CaseResult& result);
void to_json(nlohmann::ordered_json& json, const RunRecord& run);
void from_json(const nlohmann::ordered_json& json, RunRecord& run);

// Bytes that are not UTF-8 become U+FFFD. A negative indent gives one line.
std::string dump_json(const nlohmann::ordered_json& json, int indent = -1);

std::string results_json(const RunRecord& run);

// The form that the Khronos conformance suite writes.
std::string khronos_json(const RunRecord& run);

}  // namespace clproof
