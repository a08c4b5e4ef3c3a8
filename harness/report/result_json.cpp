#include "report/result_json.hpp"

#include <nlohmann/json.hpp>

#include <algorithm>
#include <stdexcept>

#include "cases/registry.hpp"
#include "report/describe.hpp"
#include "text/escape.hpp"

namespace clproof {
namespace {

using Json = nlohmann::ordered_json;

constexpr std::string_view kFormatName = "clproof-results";

// JSON has no infinity: it is written as null.
double read_size(const Json& json) {
  return json.is_null() ? kUnbounded : json.get<double>();
}

Status read_status(const Json& json) {
  const auto status = parse_status(json.get<std::string>());
  if (!status) throw std::runtime_error(dump_json(json) + " is not a status");
  return *status;
}

template <class T>
void write_unless_empty(Json& json, const char* key, const T& value) {
  if (!value.empty()) json[key] = value;
}

template <class T>
void read_if_present(const Json& json, const char* key, T& value) {
  if (json.contains(key)) json.at(key).get_to(value);
}

Json write_measurement(const Measurement& measurement) {
  return {{"where", measurement.where},
          {"error", measurement.error},
          {"limit", measurement.limit},
          {"unit", measurement.unit}};
}

Measurement read_measurement(const Json& json) {
  return {json.at("where"), read_size(json.at("error")), read_size(json.at("limit")), json.at("unit")};
}

void write_findings(Json& json, const Findings& findings) {
  json["compared"] = findings.compared;
  json["wrong"] = findings.wrong;
  if (!findings.has_limit) json["has_limit"] = false;
  if (findings.worst) json["worst"] = write_measurement(*findings.worst);
  for (const auto& mismatch : findings.mismatches) {
    Json entry = write_measurement(mismatch.measurement);
    entry.update({{"expected", mismatch.expected}, {"actual", mismatch.actual}, {"rule", mismatch.rule}});
    json["mismatches"].push_back(entry);
  }
  write_unless_empty(json, "faults", findings.faults);
  write_unless_empty(json, "skip_reason", findings.skip_reason);
  write_unless_empty(json, "subject", findings.subject);
  write_unless_empty(json, "notes", findings.notes);
  write_unless_empty(json, "rerun_arguments", findings.rerun_arguments);
  write_unless_empty(json, "attachments", findings.attachments);
  write_unless_empty(json, "error_by_exponent", findings.error_by_exponent);
}

Findings read_findings(const Json& json) {
  Findings findings;
  json.at("compared").get_to(findings.compared);
  json.at("wrong").get_to(findings.wrong);
  read_if_present(json, "has_limit", findings.has_limit);
  if (json.contains("worst")) findings.worst = read_measurement(json.at("worst"));
  for (const auto& entry : json.value("mismatches", Json::array())) {
    findings.mismatches.push_back(
        {read_measurement(entry), entry.at("expected"), entry.at("actual"), entry.at("rule")});
  }
  read_if_present(json, "faults", findings.faults);
  read_if_present(json, "skip_reason", findings.skip_reason);
  read_if_present(json, "subject", findings.subject);
  read_if_present(json, "notes", findings.notes);
  read_if_present(json, "rerun_arguments", findings.rerun_arguments);
  read_if_present(json, "attachments", findings.attachments);
  for (const auto& point : json.value("error_by_exponent", Json::array())) {
    findings.error_by_exponent[point.at(0)] = read_size(point.at(1));
  }
  return findings;
}

}  // namespace

void to_json(Json& json, const DeviceRecord& device) {
  json = {{"selector", device.selector},
          {"type", device.type},
          {"name", device.name},
          {"platform", device.platform},
          {"driver_version", device.driver_version}};
}

void from_json(const Json& json, DeviceRecord& device) {
  device = {json.at("selector"), json.at("type"), json.at("name"), json.at("platform"),
            json.at("driver_version")};
}

void to_json(Json& json, const CaseResult& result) {
  json = {{"name", result.name}, {"status", status_name(result.status)}, {"seconds", result.seconds}};
  if (result.parts != 1) json.update({{"parts", result.parts}, {"parts_done", result.parts_done}});
  if (result.lost_worker) json["lost_worker"] = status_name(*result.lost_worker);
  write_findings(json, result.findings);
  write_unless_empty(json, "rerun", result.rerun);
}

void from_json(const Json& json, CaseResult& result) {
  result = {.name = json.at("name"), .parts_done = {0}, .seconds = json.at("seconds")};
  if (!is_case_name(result.name)) throw std::runtime_error("'" + result.name + "' is not a case name");
  result.status = read_status(json.at("status"));
  read_if_present(json, "parts", result.parts);
  read_if_present(json, "parts_done", result.parts_done);
  if (json.contains("lost_worker")) result.lost_worker = read_status(json.at("lost_worker"));
  result.findings = read_findings(json);
  read_if_present(json, "rerun", result.rerun);
}

void to_json(Json& json, const RunRecord& run) {
  json = {{"format", kFormatName},
          {"format_version", kResultsFormatVersion},
          {"suite", run.suite},
          {"clproof_version", run.version},
          {"command", run.command},
          {"started", run.started},
          {"seconds", run.seconds},
          {"device", run.device},
          {"tier", tier_name(run.settings.tier)},
          // As text, since many readers hold numbers in doubles.
          {"seed", std::to_string(run.settings.seed)},
          {"options", run.settings.options},
          {"shard", {{"index", run.shard.index}, {"count", run.shard.count}}},
          {"baseline", run.baseline},
          {"unfinished", run.unfinished},
          {"cases", run.cases}};
}

void from_json(const Json& json, RunRecord& run) {
  if (json.at("format") != kFormatName) throw std::runtime_error("these are not clproof results");
  if (json.at("format_version") != kResultsFormatVersion) {
    throw std::runtime_error("format version " + dump_json(json.at("format_version")) +
                             " needs a newer clproof");
  }
  run = {.suite = json.at("suite"), .version = json.at("clproof_version")};
  json.at("command").get_to(run.command);
  json.at("started").get_to(run.started);
  json.at("seconds").get_to(run.seconds);
  json.at("device").get_to(run.device);
  const auto* tier = std::ranges::find(kTierNames, json.at("tier").get<std::string>());
  if (tier == kTierNames.end()) throw std::runtime_error(dump_json(json.at("tier")) + " is not a tier");
  run.settings.tier = static_cast<Tier>(tier - kTierNames.begin());
  run.settings.seed = std::stoull(json.at("seed").get<std::string>());
  json.at("options").get_to(run.settings.options);
  run.shard = {json.at("shard").at("index"), json.at("shard").at("count")};
  json.at("baseline").get_to(run.baseline);
  json.at("unfinished").get_to(run.unfinished);
  json.at("cases").get_to(run.cases);
}

std::string dump_json(const Json& json, int indent) {
  return json.dump(indent, ' ', true, Json::error_handler_t::replace);
}

std::string results_json(const RunRecord& run) {
  Json json = run;
  json["verdict"] = verdict(run);
  const StatusCounts counts = run.counts();
  for (const auto& row : kStatuses) json["counts"][std::string(row.name)] = counts.of(row.status);
  return dump_json(json, 1) + "\n";
}

std::string khronos_json(const RunRecord& run) {
  constexpr std::array kWordOfOutcome{"pass", "fail", "skip"};
  std::map<std::string, std::string> results;
  for (const auto& result : run.cases) {
    results[result.name] = kWordOfOutcome.at(static_cast<std::size_t>(outcome_of(result.status)));
  }
  for (const auto& name : run.unfinished) results[name] = "fail";
  const std::string arguments = text::shell_command({std::next(run.command.begin()), run.command.end()});
  const nlohmann::json json{{"cmd", run.suite}, {"args", arguments}, {"results", results}};
  return json.dump(1, ' ', true, Json::error_handler_t::replace) + "\n";
}

}  // namespace clproof
