#include "report/findings_json.hpp"

#include <stdexcept>

#include "report/result_json.hpp"

namespace clproof {
namespace {

constexpr int kLargestExponent = 1023;

template <class Key>
void read_errors(const Json& json, const char* key, std::map<Key, double>& errors) {
  for (const auto& point : json.value(key, Json::array()))
    errors[read_whole<Key>(point.at(0))] = read_size(point.at(1));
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

Mismatch read_mismatch(const Json& json) {
  return {read_measurement(json), json.at("expected"), json.at("actual"), json.at("rule"),
          json.value("known", false)};
}

Json write_evidence(const Evidence& evidence) {
  Json json{{"flaw", evidence.flaw}, {"count", evidence.count}, {"size", evidence.size}};
  if (evidence.is_special) json["special"] = true;
  if (evidence.is_advisory) json["advisory"] = true;
  if (evidence.known) json["known"] = *evidence.known;
  for (const OverloadName& overload : evidence.overloads) {
    json["overloads"].push_back(
        {{"label", overload.label}, {"width", overload.width}, {"plain", overload.is_plain}});
  }
  for (const auto& [name, quantity] : evidence.region)
    json["region"][name] = {{"values", format_values(quantity.values)},
                            {"max_exponent", quantity.max_exponent}};
  write_unless_empty(json, "traits", evidence.traits);
  if (evidence.is_half_reduced) json["half_reduced"] = true;
  if (const auto& origin = evidence.origin)
    json["origin"] = {{"subject", origin->subject},
                      {"reproducer", origin->reproducer},
                      {"rerun_arguments", origin->rerun_arguments}};
  json["example"] = evidence.example;
  return json;
}

Evidence read_evidence(const Json& json) {
  Evidence evidence{.flaw = json.at("flaw"),
                    .count = read_whole<std::uint64_t>(json.at("count")),
                    .size = read_size(json.at("size")),
                    .example = read_mismatch(json.at("example")),
                    .is_special = json.value("special", false),
                    .is_advisory = json.value("advisory", false)};
  read_if_present(json, "traits", evidence.traits);
  read_if_present(json, "half_reduced", evidence.is_half_reduced);
  if (const auto origin = json.find("origin"); origin != json.end())
    evidence.origin = {origin->at("subject"), origin->at("reproducer"), origin->at("rerun_arguments")};
  if (json.contains("known")) evidence.known = read_whole<std::size_t>(json.at("known"));
  for (const Json& overload : json.value("overloads", Json::array()))
    evidence.overloads.insert(
        {overload.at("label"), read_whole<std::size_t>(overload.at("width")), overload.at("plain")});
  const Json region = json.value("region", Json::object());
  for (const auto& entry : region.items()) {
    const int exponent = read_whole(entry.value().at("max_exponent"), 1, kLargestExponent);
    evidence.region[entry.key()] = {exponent,
                                    parse_values(entry.value().at("values").get<std::string>(), exponent)};
  }
  return evidence;
}

}  // namespace

void to_json(Json& json, const Mismatch& mismatch) {
  json = write_measurement(mismatch.measurement);
  json.update({{"expected", mismatch.expected}, {"actual", mismatch.actual}, {"rule", mismatch.rule}});
  if (mismatch.is_known) json["known"] = true;
}

void to_json(Json& json, const KnownFault& fault) {
  const Scope& scope = fault.scope;
  json = {{"title", fault.title}, {"severity", severity_name(fault.severity)},
          {"rule", fault.rule},   {"functions", scope.functions},
          {"flaws", scope.flaws}, {"ceiling", scope.ceiling}};
  write_unless_empty(json, "modes", scope.modes);
  write_unless_empty(json, "overloads", scope.overloads);
  write_unless_empty(json, "inputs", scope.inputs);
  write_unless_empty(json, "traits", scope.traits);
  write_unless_empty(json, "message", scope.message);
  if (scope.share != 1) json["share"] = scope.share;
}

void from_json(const Json& json, KnownFault& fault) {
  const auto severity = parse_severity(json.at("severity").get<std::string>());
  if (!severity) throw std::runtime_error(dump_json(json.at("severity")) + " is not a severity");
  fault = {json.at("title"), *severity, json.at("rule"), {.ceiling = read_size(json.at("ceiling"))}};
  Scope& scope = fault.scope;
  json.at("functions").get_to(scope.functions);
  json.at("flaws").get_to(scope.flaws);
  read_if_present(json, "modes", scope.modes);
  read_if_present(json, "overloads", scope.overloads);
  read_if_present(json, "inputs", scope.inputs);
  read_if_present(json, "traits", scope.traits);
  read_if_present(json, "message", scope.message);
  read_if_present(json, "share", scope.share);
  for (const auto& [name, values] : scope.inputs) parse_values(values, kLargestExponent);
}

void write_findings(Json& json, const Findings& findings) {
  json["compared"] = findings.compared;
  json["wrong"] = findings.wrong;
  if (!findings.has_limit) json["has_limit"] = false;
  if (findings.worst) json["worst"] = write_measurement(*findings.worst);
  write_unless_empty(json, "mismatches", findings.mismatches);
  for (const auto& [flaw, worst] : findings.worst_by_flaw)
    json["worst_by_flaw"][flaw] = write_measurement(worst);
  for (const Evidence& entry : findings.evidence) json["evidence"].push_back(write_evidence(entry));
  write_unless_empty(json, "widths", findings.widths);
  if (findings.is_left_out) json["left_out"] = true;
  write_unless_empty(json, "faults", findings.faults);
  write_unless_empty(json, "skip_reason", findings.skip_reason);
  write_unless_empty(json, "subject", findings.subject);
  write_unless_empty(json, "notes", findings.notes);
  write_unless_empty(json, "rerun_arguments", findings.rerun_arguments);
  write_unless_empty(json, "attachments", findings.attachments);
  write_unless_empty(json, "reproducer_runs", findings.reproducer_runs);
  write_unless_empty(json, "error_by_exponent", findings.error_by_exponent);
  write_unless_empty(json, "error_by_length", findings.error_by_length);
}

Findings read_findings(const Json& json) {
  Findings findings;
  findings.compared = read_whole<std::uint64_t>(json.at("compared"));
  findings.wrong = read_whole<std::uint64_t>(json.at("wrong"));
  read_if_present(json, "has_limit", findings.has_limit);
  if (json.contains("worst")) findings.worst = read_measurement(json.at("worst"));
  for (const auto& entry : json.value("mismatches", Json::array()))
    findings.mismatches.push_back(read_mismatch(entry));
  for (const auto& entry : json.value("evidence", Json::array()))
    findings.evidence.push_back(read_evidence(entry));
  for (const Json& width : json.value("widths", Json::array()))
    findings.widths.insert(read_whole<std::size_t>(width));
  read_if_present(json, "left_out", findings.is_left_out);
  const Json by_flaw = json.value("worst_by_flaw", Json::object());
  for (const auto& entry : by_flaw.items()) findings.add_flaw(entry.key(), read_measurement(entry.value()));
  read_if_present(json, "faults", findings.faults);
  read_if_present(json, "skip_reason", findings.skip_reason);
  read_if_present(json, "subject", findings.subject);
  read_if_present(json, "notes", findings.notes);
  read_if_present(json, "rerun_arguments", findings.rerun_arguments);
  read_if_present(json, "attachments", findings.attachments);
  read_if_present(json, "reproducer_runs", findings.reproducer_runs);
  read_errors(json, "error_by_exponent", findings.error_by_exponent);
  read_errors(json, "error_by_length", findings.error_by_length);
  return findings;
}

}  // namespace clproof
