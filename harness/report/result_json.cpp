#include "report/result_json.hpp"

#include <fmt/format.h>
#include <nlohmann/json.hpp>

#include <algorithm>
#include <span>
#include <stdexcept>

#include "cases/registry.hpp"
#include "report/describe.hpp"
#include "report/fault_list.hpp"
#include "report/findings_json.hpp"
#include "report/older_results.hpp"
#include "text/escape.hpp"
#include "text/strings.hpp"

namespace clproof {
namespace {

constexpr std::string_view kFormatName = "clproof-results";
constexpr const char* kRecordsBlame = "records_blame";
constexpr const char* kBalanced = "balanced";
constexpr std::size_t kMostParts = std::size_t{1} << 24;
constexpr int kDeepestNesting = 16;

Status read_status(const Json& json) {
  const auto status = parse_status(json.get<std::string>());
  if (!status) throw std::runtime_error(dump_json(json) + " is not a status");
  return *status;
}

// Any other status would become that of the case, whatever it found.
Status read_loss(const Json& json) {
  const Status status = read_status(json);
  if (status == Status::kCrash || status == Status::kTimeout) return status;
  throw std::runtime_error(dump_json(json) + " is not a way to lose a worker");
}

std::string read_name(const Json& json) {
  if (!is_case_name(json.get<std::string>()))
    throw std::runtime_error(dump_json(json) + " is not a case name");
  return json;
}

std::vector<std::string> read_names(const Json& json) {
  std::vector<std::string> names;
  std::ranges::transform(json, std::back_inserter(names), read_name);
  return names;
}

void check_format(const Json& json) {
  if (!json.contains("format") || json.at("format") != kFormatName) {
    throw std::runtime_error("these are not clproof results");
  }
  // Version 2 only added keys.
  if (json.at("format_version") != 1 && json.at("format_version") != kResultsFormatVersion) {
    throw std::runtime_error("format version " + dump_json(json.at("format_version")) +
                             " needs a newer clproof");
  }
}

Json write_fault(const Fault& fault) {
  const auto& [result, evidence] = fault.sightings.front();
  Json example{{"case", result->name}};
  example.update(Json(evidence->example));
  Json json{{"title", fault.title},  {"severity", severity_name(fault.severity)},
            {"new", fault.is_new()}, {"known", fault.is_known},
            {"rule", fault.rule},    {"example", example},
            {"cases", fault.cases()}};
  write_unless_empty(json, "rerun", fault.rerun());
  return json;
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
  if (result.flaky) json["flaky"] = true;
  if (const Blame& blame = result.blame; blame != Blame())
    json["blame"] = {{"driver", blame.includes_driver}, {"other", blame.other}, {"kind", blame.kind}};
  write_unless_empty(json, "function", result.topic.function);
  write_unless_empty(json, "mode", result.topic.mode);
  write_unless_empty(json, "known", result.known);
  if (const auto& expected = result.expected) {
    json["expected"] = {{"status", status_name(expected->status)},
                        {"may_pass", expected->may_pass},
                        {"ceiling", expected->ceiling},
                        {"values_only", expected->values_only}};
    write_unless_empty(json["expected"], "flaws", expected->flaws);
    write_unless_empty(json["expected"], "note", expected->note);
  }
  write_findings(json, result.findings);
  write_unless_empty(json, "rerun", result.rerun);
}

void from_json(const Json& json, CaseResult& result) {
  result = {.name = read_name(json.at("name")), .parts_done = {0}, .seconds = json.at("seconds")};
  result.status = read_status(json.at("status"));
  if (json.contains("parts")) {
    result.parts = read_whole<std::size_t>(json.at("parts"), 1, kMostParts);
    result.parts_done.clear();
    for (const auto& part : json.at("parts_done"))
      result.parts_done.insert(read_whole<std::size_t>(part, 0, result.parts - 1));
  }
  read_if_present(json, "flaky", result.flaky);
  if (json.contains("expected")) {
    const Json& expected = json.at("expected");
    result.expected = {read_status(expected.at("status")), expected.at("may_pass"),
                       read_size(expected.at("ceiling")), expected.value("values_only", false)};
    read_if_present(expected, "flaws", result.expected->flaws);
    read_if_present(expected, "note", result.expected->note);
  }
  if (json.contains("lost_worker")) result.lost_worker = read_loss(json.at("lost_worker"));
  if (json.contains("blame")) {
    const Json& blame = json.at("blame");
    result.blame = {blame.at("driver"), blame.at("other"), blame.at("kind")};
  }
  read_if_present(json, "function", result.topic.function);
  read_if_present(json, "mode", result.topic.mode);
  read_if_present(json, "known", result.known);
  result.findings = read_findings(json);
  result.complete_evidence();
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
          {"repeat", run.repeat},
          {"baseline", run.baseline},
          {kRecordsBlame, true},
          {"selected", run.selected},
          {"unfinished", run.unfinished},
          {"cases", run.cases}};
  if (run.shard.count > 1 && !run.shard.is_round_robin) json["shard"][kBalanced] = true;
}

void from_json(const Json& json, RunRecord& run) {
  check_format(json);
  run = {.suite = json.at("suite"), .version = json.at("clproof_version")};
  json.at("command").get_to(run.command);
  json.at("started").get_to(run.started);
  json.at("seconds").get_to(run.seconds);
  json.at("device").get_to(run.device);
  const auto* tier = std::ranges::find(kTierNames, json.at("tier").get<std::string>());
  if (tier == kTierNames.end()) throw std::runtime_error(dump_json(json.at("tier")) + " is not a tier");
  run.settings.tier = static_cast<Tier>(tier - kTierNames.begin());
  const auto seed = text::parse_number<std::uint64_t>(json.at("seed").get<std::string>());
  if (!seed) throw std::runtime_error(dump_json(json.at("seed")) + " is not a seed");
  run.settings.seed = *seed;
  json.at("options").get_to(run.settings.options);
  run.shard.count = read_whole<std::size_t>(json.at("shard").at("count"), 1, kMostShards);
  run.shard.index = read_whole<std::size_t>(json.at("shard").at("index"), 1, run.shard.count);
  run.shard.is_round_robin = run.shard.count > 1 && !json.at("shard").contains(kBalanced);
  run.repeat = read_whole<std::size_t>(json.at("repeat"));
  run.selected = read_names(json.at("selected"));
  json.at("baseline").get_to(run.baseline);
  run.unfinished = read_names(json.at("unfinished"));
  json.at("cases").get_to(run.cases);
  if (!json.contains(kRecordsBlame)) restore_implied_blame(run);
}

std::string dump_json(const Json& json, int indent) {
  return json.dump(indent, ' ', true, Json::error_handler_t::replace);
}

Json parse_json(std::string_view text) {
  // Copying and printing a value recurse, so depth must not be the file's to choose.
  int depth = 0;
  bool in_string = false;
  for (std::size_t i = 0; i < text.size(); ++i) {
    if (in_string && text[i] == '\\') {
      ++i;
    } else if (text[i] == '"') {
      in_string = !in_string;
    } else if (!in_string) {
      depth += static_cast<int>(text[i] == '[' || text[i] == '{') -
               static_cast<int>(text[i] == ']' || text[i] == '}');
    }
    if (depth > kDeepestNesting) throw std::runtime_error("it is nested too deeply to be results");
  }
  return Json::parse(text);
}

std::string results_json(const std::vector<RunRecord>& runs) {
  const RunRecord joined = join_suites(runs);
  Json json{{"format", kFormatName},
            {"format_version", kResultsFormatVersion},
            {"verdict", verdict(joined)},
            {"faults", Json::array()}};
  for (const Fault& fault : faults_of(joined)) json["faults"].push_back(write_fault(fault));
  json["faults_not_seen"] = known_faults_not_seen(joined);
  const StatusCounts counts = joined.counts();
  for (const auto& row : kStatuses) json["counts"][std::string(row.name)] = counts.of(row.status);
  json.update(Json(joined));
  if (runs.size() > 1) {
    for (const RunRecord& run : runs) {
      Json suite = run;
      suite["case_count"] = run.cases.size();
      suite["cases"] = Json::array();
      json["suites"].push_back(suite);
    }
  }
  return dump_json(json, 1) + "\n";
}

std::vector<RunRecord> parse_results(std::string_view text) {
  const Json json = parse_json(text);
  const auto joined = json.get<RunRecord>();
  if (!json.contains("suites")) return {joined};

  std::vector<RunRecord> runs;
  std::span<const CaseResult> left = joined.cases;
  for (const Json& suite : json.at("suites")) {
    const auto own = left.first(read_whole<std::size_t>(suite.at("case_count"), 0, left.size()));
    runs.emplace_back(suite.get<RunRecord>()).cases.assign(own.begin(), own.end());
    if (!suite.contains(kRecordsBlame)) restore_implied_blame(runs.back());
    left = left.subspan(own.size());
  }
  if (runs.empty() || !left.empty()) throw std::runtime_error("its suites do not add up to its cases");
  return runs;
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
