#include "cases/findings.hpp"

#include <algorithm>
#include <cmath>
#include <utility>

namespace clproof {
namespace {

// Every later comparison can then trust that the error is ordered.
void replace_nan(Measurement& measurement) {
  if (std::isnan(measurement.error)) measurement.error = kUnbounded;
}

bool exceeds_limit(const Measurement& measurement) {
  return !(measurement.error <= measurement.limit);
}

std::pair<double, double> severity(const Measurement& measurement) {
  if (measurement.error == 0 || measurement.limit == kUnbounded) return {0, measurement.error};
  return {measurement.error / measurement.limit, measurement.error};
}

void add_once(std::vector<std::string>& list, const std::string& text) {
  if (std::ranges::find(list, text) == list.end()) list.push_back(text);
}

template <class Key>
void keep_largest(std::map<Key, double>& errors, const std::map<Key, double>& others) {
  for (const auto& [key, error] : others) errors[key] = std::max(errors[key], error);
}

}  // namespace

void Findings::add_mismatch(Mismatch mismatch, std::uint64_t count) {
  wrong += count;
  replace_nan(mismatch.measurement);
  const auto place = std::ranges::find_if(
      mismatches, [&](const Mismatch& kept) { return kept.measurement.error < mismatch.measurement.error; });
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
  keep_largest(error_by_exponent, other.error_by_exponent);
  keep_largest(error_by_length, other.error_by_length);
}

bool Findings::failed() const {
  return wrong != 0 || !mismatches.empty() || !faults.empty() || (worst && exceeds_limit(*worst));
}

double Findings::failure_size() const {
  if (!faults.empty() || (wrong != 0 && mismatches.empty())) return kUnbounded;
  return std::max(mismatches.empty() ? 0 : mismatches.front().measurement.error,
                  worst && exceeds_limit(*worst) ? worst->error : 0);
}

}  // namespace clproof
