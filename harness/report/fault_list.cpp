#include "report/fault_list.hpp"

#include <algorithm>
#include <map>
#include <set>
#include <tuple>

#include "report/causes.hpp"
#include "text/escape.hpp"

namespace clproof {
namespace {

// The worst evidence is the example; of equals, the one that needs no build option.
void lead_with_example(std::vector<Sighting>& sightings) {
  const auto rank = [](const Sighting& sighting) {
    return std::tuple(sighting.evidence->severity(), sighting.evidence->is_half_reduced,
                      sighting.result->topic.mode != kPlainMode);
  };
  const auto example = std::ranges::min_element(sightings, {}, rank);
  std::rotate(sightings.begin(), example, example + 1);
}

std::string rule_of(const Evidence& evidence) {
  if (evidence.flaw == flaws::kNotJudged) return "a case that the baseline lists as passing must be judged";
  if (flaws::is_incident(evidence.flaw))
    return "a valid program builds, runs to its end and writes only its results";
  return evidence.example.rule;
}

Fault fault_of(std::vector<Sighting> sightings, bool is_known) {
  lead_with_example(sightings);
  const Evidence& example = *sightings.front().evidence;
  return {title_of(sightings), example.severity(), rule_of(example), is_known, std::move(sightings)};
}

const KnownFault* record_of(const CaseResult& result, const Evidence& evidence) {
  return evidence.known && *evidence.known < result.known.size() ? &result.known[*evidence.known] : nullptr;
}

}  // namespace

std::vector<std::string> Fault::cases() const {
  std::vector<std::string> names;
  std::set<const CaseResult*> seen;
  for (const Sighting& sighting : sightings) {
    if (seen.insert(sighting.result).second) names.push_back(sighting.result->name);
  }
  return names;
}

std::string Fault::rerun() const {
  const auto& [result, evidence] = sightings.front();
  if (!evidence->origin || result->rerun.empty()) return result->rerun;
  const std::string more = text::shell_command(evidence->origin->rerun_arguments);
  return result->rerun.find(more) == std::string::npos ? result->rerun + " " + more : result->rerun;
}

std::vector<Fault> faults_of(const RunRecord& run) {
  std::map<std::string, std::vector<Sighting>> by_title;
  std::map<std::string, std::vector<Sighting>> by_note;  // of the rows for single cases
  std::vector<Sighting> unknown;
  for (const CaseResult& result : run.cases) {
    for (const Evidence& evidence : result.findings.evidence) {
      const Sighting sighting{&result, &evidence};
      if (const KnownFault* record = record_of(result, evidence)) {
        by_title[record->title].push_back(sighting);
      } else if (result.status == Status::kExpectedFail && result.expected && !evidence.is_advisory) {
        by_note[result.expected->note].push_back(sighting);
      } else {
        unknown.push_back(sighting);
      }
    }
  }

  std::vector<Fault> faults;
  for (const auto& group : group_by_cause(unknown)) faults.push_back(fault_of(group, false));
  for (auto& [title, sightings] : by_title) {
    lead_with_example(sightings);
    const KnownFault& record = *record_of(*sightings.front().result, *sightings.front().evidence);
    faults.push_back({title, record.severity, record.rule, true, sightings});
  }
  for (const auto& [note, sightings] : by_note) {
    for (const auto& group :
         note.empty() ? group_by_cause(sightings) : std::vector<std::vector<Sighting>>{sightings}) {
      std::string& title = faults.emplace_back(fault_of(group, true)).title;
      if (!note.empty()) title.replace(title.find(": ") + 2, std::string::npos, note);
    }
  }
  std::ranges::stable_sort(faults, {},
                           [](const Fault& fault) { return std::pair(!fault.is_new(), fault.severity); });
  return faults;
}

std::vector<std::string> known_faults_not_seen(const RunRecord& run) {
  std::set<std::string> titles;
  std::set<std::string> seen;
  for (const CaseResult& result : run.cases) {
    bool could_show = result.findings.compared != 0;
    for (const Evidence& evidence : result.findings.evidence) {
      const KnownFault* record = record_of(result, evidence);
      if (record != nullptr) seen.insert(record->title);
      if (record == nullptr && flaws::is_incident(evidence.flaw)) could_show = false;
    }
    if (!could_show) continue;
    for (const KnownFault& record : result.known) titles.insert(record.title);
  }
  std::vector<std::string> not_seen;
  std::ranges::set_difference(titles, seen, std::back_inserter(not_seen));
  return not_seen;
}

}  // namespace clproof
