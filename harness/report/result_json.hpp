#pragma once

#include <nlohmann/json_fwd.hpp>

#include <string>
#include <string_view>
#include <vector>

#include "report/results.hpp"

// Results as JSON, for results.json, the journal and the workers' messages. docs/results.md has the format.
namespace clproof {

constexpr int kResultsFormatVersion = 2;

void to_json(nlohmann::ordered_json& json, const DeviceRecord& device);
void from_json(const nlohmann::ordered_json& json, DeviceRecord& device);
void to_json(nlohmann::ordered_json& json, const KnownFault& fault);
void from_json(const nlohmann::ordered_json& json, KnownFault& fault);
void to_json(nlohmann::ordered_json& json, const CaseResult& result);
void from_json(const nlohmann::ordered_json& json, CaseResult& result);
void to_json(nlohmann::ordered_json& json, const RunRecord& run);
void from_json(const nlohmann::ordered_json& json, RunRecord& run);

// Bytes that are not UTF-8 become U+FFFD. A negative indent gives one line.
std::string dump_json(const nlohmann::ordered_json& json, int indent = -1);

// Refuses nesting that none of these formats has.
nlohmann::ordered_json parse_json(std::string_view text);

// Of one or more suites on one device.
std::string results_json(const std::vector<RunRecord>& runs);

// Its inverse. Throws an exception that says what is wrong.
std::vector<RunRecord> parse_results(std::string_view text);

// The form that the Khronos conformance suite writes.
std::string khronos_json(const RunRecord& run);

}  // namespace clproof
