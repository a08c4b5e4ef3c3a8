#include "report/html.hpp"

#include <fmt/format.h>
#include <nlohmann/json.hpp>

#include <algorithm>

#include "page_parts.hpp"
#include "report/describe.hpp"
#include "report/fault_text.hpp"
#include "report/result_json.hpp"
#include "text/escape.hpp"
#include "text/units.hpp"

namespace clproof {
namespace {

using Json = nlohmann::ordered_json;
using text::escape_markup;
using text::printable;

constexpr std::array kWordOfOutcome{"passed", "failed", "skipped"};

const char* class_of(Status status) {
  return kWordOfOutcome.at(static_cast<std::size_t>(outcome_of(status)));
}

Json case_data(const CaseResult& result) {
  const Findings& findings = result.findings;
  Json data{{"name", result.name},
            {"status", status_name(result.status)},
            {"outcome", class_of(result.status)},
            {"seconds", result.seconds},
            {"summary", printable(summarise(result))}};
  if (const std::string details = explain(result); !details.empty()) data["details"] = printable(details);
  if (!result.topic.function.empty())
    data.update({{"function", printable(result.topic.function)}, {"mode", printable(result.topic.mode)}});
  if (std::ranges::count(findings.evidence, true, &Evidence::is_advisory) != 0) data["advisory"] = true;
  if (const auto& worst = findings.worst) {
    data.update({{"error", worst->error}, {"limit", worst->limit}, {"unit", printable(worst->unit)}});
  }
  if (!findings.error_by_exponent.empty()) data["byExponent"] = findings.error_by_exponent;
  if (!findings.error_by_length.empty()) data["byLength"] = findings.error_by_length;
  if (!findings.attachments.empty()) data["files"] = findings.attachments;
  return data;
}

// Inside a script element only `<` can end the text, and JSON has another spelling for it.
std::string script_data(const Json& data) {
  std::string escaped;
  for (const char& letter : dump_json(data)) {
    escaped += letter == '<' ? std::string_view("\\u003c") : std::string_view(&letter, 1);
  }
  return escaped;
}

Json faults_data(const RunRecord& run) {
  Json faults = Json::array();
  for (const Fault& fault : faults_of(run)) {
    const auto& [result, evidence] = fault.sightings.front();
    faults.push_back({{"title", printable(fault.title)},
                      {"severity", severity_name(fault.severity)},
                      {"kind", fault.is_new()   ? "new"
                               : fault.is_known ? "known"
                                                : "advisory"},
                      {"example", printable(summarise(*evidence))},
                      {"rule", printable(fault.rule)},
                      {"cases", fault.cases()}});
  }
  return faults;
}

Json cases_data(const RunRecord& run) {
  Json cases = Json::array();
  for (const auto& result : run.cases) cases.push_back(case_data(result));
  for (const auto& name : run.unfinished) {
    cases.push_back({{"name", name},
                     {"status", "Unfinished"},
                     {"outcome", "failed"},
                     {"seconds", 0},
                     {"summary", "the case did not finish"}});
  }
  return cases;
}

// Plain markup, so that it shows where scripts are turned off too.
std::string header(const RunRecord& all, const std::vector<RunRecord>& runs) {
  const StatusCounts counts = all.counts();
  const char* outcome = kWordOfOutcome.at(static_cast<std::size_t>(colour_of(all)));
  std::string html =
      fmt::format(R"(<h1 id="verdict" class="{}">{}</h1><dl><dt>Device<dd id="device">{})", outcome,
                  escape_markup(verdict(all)), escape_markup(describe_device(all.device)));
  for (const RunRecord& run : runs) {
    html +=
        fmt::format("<dt>{}<dd>{}; {}, {}", escape_markup(run.suite), escape_markup(describe_settings(run)),
                    escape_markup(run.started), text::format_duration(run.seconds));
  }
  html += fmt::format(R"(<dt>clproof<dd>{}</dl><p id="counts">)", escape_markup(all.version));
  for (const auto& row : kStatuses) {
    if (counts.of(row.status) == 0) continue;
    html += fmt::format(R"(<a class="chip {0}" href="#status={1}">{2} {1}</a> )", class_of(row.status),
                        row.name, counts.of(row.status));
  }
  return html + "</p>";
}

}  // namespace

std::string report_html(const std::vector<RunRecord>& runs) {
  const RunRecord all = join_suites(runs);
  Json not_seen = Json::array();
  for (const std::string& title : known_faults_not_seen(all)) not_seen.push_back(printable(title));
  const Json data{{"faults", faults_data(all)}, {"notSeen", not_seen}, {"cases", cases_data(all)}};
  return fmt::format(fmt::runtime(kPageTemplate),
                     fmt::arg("title", escape_markup(all.suite + " on " + all.device.name)),
                     fmt::arg("style", kPageStyle), fmt::arg("header", header(all, runs)),
                     fmt::arg("data", script_data(data)), fmt::arg("plots", kPlotsScript),
                     fmt::arg("matrix", kMatrixScript), fmt::arg("script", kPageScript));
}

}  // namespace clproof
