#include "cases/findings.hpp"

#include <algorithm>
#include <cmath>
#include <stdexcept>
#include <utility>

namespace clproof {
namespace {

// Every later comparison can then trust that the error is ordered.
void replace_nan(Measurement& measurement) {
  if (std::isnan(measurement.error)) measurement.error = kUnbounded;
  if (std::isnan(measurement.limit)) throw std::logic_error("the limit is NaN at " + measurement.where);
}

bool exceeds_limit(const Measurement& measurement) {
  return !(measurement.error <= measurement.limit);
}

std::pair<double, double> severity(const Measurement& measurement) {
  if (measurement.error == 0 || measurement.limit == kUnbounded) return {0, measurement.error};
  return {measurement.error / measurement.limit, measurement.error};
}

std::pair<bool, double> rank(const Mismatch& mismatch) {
  return {!mismatch.is_known, mismatch.measurement.error};
}

void add_once(std::vector<std::string>& list, const std::string& text) {
  if (std::ranges::find(list, text) == list.end()) list.push_back(text);
}

template <class Key>
void keep_largest(std::map<Key, double>& errors, const std::map<Key, double>& others) {
  for (const auto& [key, error] : others) errors[key] = std::max(errors[key], error);
}

std::string_view flaw_of(const Mismatch& mismatch) {
  if (mismatch.actual == kNeverWrittenText) return flaws::kNeverWritten;
  if (mismatch.measurement.unit.empty()) return flaws::kBits;
  return mismatch.measurement.error == kUnbounded ? flaws::kNan : flaws::kDistance;
}

// At least one entry, for findings with a wrong value.
std::vector<Evidence> unlocated_evidence(const Findings& findings) {
  std::vector<Evidence> entries;
  const auto add = [&](std::string_view flaw, const Mismatch& example) {
    entries.push_back({.flaw = std::string(flaw), .size = example.measurement.error, .example = example});
  };
  for (const auto& [flaw, worst] : findings.worst_by_flaw) {
    const auto same = std::ranges::find(findings.mismatches, worst.where,
                                        [](const Mismatch& mismatch) { return mismatch.measurement.where; });
    add(flaw, same == findings.mismatches.end() ? Mismatch{worst} : *same);
  }
  if (!entries.empty()) return entries;
  for (const Mismatch& mismatch : findings.mismatches) add(flaw_of(mismatch), mismatch);
  if (findings.worst && exceeds_limit(*findings.worst) &&
      (entries.empty() || findings.worst->error > entries.front().size)) {
    add(flaw_of({*findings.worst}), {*findings.worst});
  }
  if (entries.empty()) add(flaws::kBits, {});
  return entries;
}

}  // namespace

void Findings::add_mismatch(Mismatch mismatch, std::uint64_t count) {
  wrong += count;
  replace_nan(mismatch.measurement);
  const auto place =
      std::ranges::find_if(mismatches, [&](const Mismatch& kept) { return rank(kept) < rank(mismatch); });
  mismatches.insert(place, std::move(mismatch));
  if (mismatches.size() > kMismatchesKept) mismatches.pop_back();
}

void Findings::add_flaw(std::string_view flaw, const Measurement& measurement) {
  Measurement& kept = worst_by_flaw.try_emplace(std::string(flaw), measurement).first->second;
  if (measurement.error > kept.error) kept = measurement;
}

void Findings::measure(Measurement measurement) {
  replace_nan(measurement);
  if (!worst || std::pair(exceeds_limit(measurement), severity(measurement)) >
                    std::pair(exceeds_limit(*worst), severity(*worst))) {
    worst = std::move(measurement);
  }
}

void Findings::add_note(const std::string& note) {
  add_once(notes, note);
}

void Findings::merge(const Findings& other) {
  compared += other.compared;
  wrong += other.wrong;
  // The reproducer that is kept is that of the first mismatch.
  if (!other.mismatches.empty() && !mismatches.empty() && rank(mismatches[0]) < rank(other.mismatches[0])) {
    for (const auto& [suffix, contents] : other.attachments) attachments[suffix] = contents;
    for (const auto& [suffix, words] : other.reproducer_runs) reproducer_runs[suffix] = words;
  }
  for (const Evidence& entry : other.evidence) add_evidence(evidence, entry);
  widths.insert(other.widths.begin(), other.widths.end());
  is_left_out = is_left_out || other.is_left_out;
  for (const auto& mismatch : other.mismatches) add_mismatch(mismatch, 0);
  for (const auto& [flaw, measurement] : other.worst_by_flaw) add_flaw(flaw, measurement);
  for (const auto& fault : other.faults) add_once(faults, fault);
  for (const auto& note : other.notes) add_note(note);
  if (other.worst) measure(*other.worst);
  has_limit = has_limit && other.has_limit;
  if (skip_reason.empty()) skip_reason = other.skip_reason;
  if (subject.empty()) subject = other.subject;
  if (rerun_arguments.empty()) rerun_arguments = other.rerun_arguments;
  attachments.insert(other.attachments.begin(), other.attachments.end());
  reproducer_runs.insert(other.reproducer_runs.begin(), other.reproducer_runs.end());
  keep_largest(error_by_exponent, other.error_by_exponent);
  keep_largest(error_by_length, other.error_by_length);
}

bool Findings::failed() const {
  return has_wrong_value() || !faults.empty();
}

bool Findings::has_wrong_value() const {
  return wrong != 0 || !mismatches.empty() || (worst && exceeds_limit(*worst));
}

void Findings::complete_evidence(std::string_view incident_flaw) {
  for (const std::string& message : faults) {
    const auto tells_it = [&](const Evidence& entry) {
      return flaws::is_incident(entry.flaw) && entry.message() == message;
    };
    if (std::ranges::none_of(evidence, tells_it))
      evidence.push_back({.flaw = std::string(incident_flaw), .example = {{message}}});
  }
  std::uint64_t located = 0;
  for (const Evidence& entry : evidence) located += entry.is_advisory ? 0 : entry.count;
  const std::uint64_t all = std::max<std::uint64_t>(wrong, 1);
  if (!has_wrong_value() || located >= all) return;

  std::vector<Evidence> entries = unlocated_evidence(*this);
  entries.front().count = all - located;
  for (Evidence& entry : entries) add_evidence(evidence, std::move(entry));
}

double Findings::failure_size() const {
  if (!faults.empty() || (wrong != 0 && mismatches.empty())) return kUnbounded;
  double size = worst && exceeds_limit(*worst) ? worst->error : 0;
  for (const Mismatch& mismatch : mismatches) size = std::max(size, mismatch.measurement.error);
  return size;
}

}  // namespace clproof
