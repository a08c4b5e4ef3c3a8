#include "check/report.hpp"

#include <fmt/format.h>

#include <cmath>

#include "cases/sweep_words.hpp"
#include "check/reproducer.hpp"
#include "text/strings.hpp"

namespace clproof::builtins {
namespace {

// A double has too many exponents for a plot, so the far ones are pooled.
constexpr int kFarExponent = 128;
constexpr int kPooledExponents = 16;

Measurement measurement_of(const Operation& operation, const Sample& sample) {
  const Verdict& verdict = sample.verdict;
  return {locate(operation, sample), verdict.error, verdict.limit, std::string(verdict.unit)};
}

Mismatch mismatch_of(const Operation& operation, const Sample& sample) {
  const Verdict& verdict = sample.verdict;
  const Type type = lane_types(operation.results).at(verdict.lane);
  return {measurement_of(operation, sample), describe_value(type, verdict.expected),
          sample.is_unwritten ? kNeverWrittenText : describe_value(type, sample.results.at(verdict.lane)),
          std::string(verdict.rule), sample.is_known};
}

void report_evidence(const Trial& trial, const EvidenceLog& log) {
  for (const auto& [key, cell] : log.cells) {
    add_evidence(trial.context.findings.evidence,
                 {.flaw = std::string(key.flaw),
                  .overloads = {name_of(trial.operation, trial.operation.overloads[key.overload])},
                  .region = cell.region(key.known ? &trial.context.known[*key.known].scope : nullptr),
                  .count = cell.count,
                  .size = cell.size,
                  .example = mismatch_of(trial.operation, cell.example),
                  .is_special = trial.subject.kind == Kind::kSpecial,
                  .is_advisory = key.is_advisory,
                  .known = key.known});
  }
}

void report_failures(const Trial& trial, const Tally& tally) {
  Findings& findings = trial.context.findings;
  const Sample& worst = tally.failures.front();
  const Mismatch* first = findings.mismatches.empty() ? nullptr : &findings.mismatches.front();
  if (first == nullptr || std::pair(!worst.is_known, worst.verdict.error) >
                              std::pair(!first->is_known, first->measurement.error)) {
    findings.attachments["c"] = write_reproducer(trial, worst);
  }
  findings.wrong += tally.wrong;
  for (const Sample& failure : tally.failures) {
    const Mismatch mismatch = mismatch_of(trial.operation, failure);
    // NaNs with different payloads read the same.
    const auto where = [](const Mismatch& other) { return other.measurement.where; };
    if (std::ranges::count(findings.mismatches, where(mismatch), where) == 0)
      findings.add_mismatch(mismatch, 0);
    findings.measure(mismatch.measurement);
  }
  for (const auto& [flaw, failure] : tally.worst_by_flaw) {
    findings.add_flaw(flaw, measurement_of(trial.operation, failure));
    // New failures push known ones out of the list above.
    findings.measure(measurement_of(trial.operation, failure));
  }
  std::vector<std::string> labels;
  for (const auto& [key, cell] : tally.log.cells) {
    const std::string& label = trial.operation.overloads[key.overload].label;
    if (!key.is_advisory && (labels.empty() || labels.back() != label)) labels.push_back(label);
  }
  findings.add_note("wrong in " + text::join(labels, "; "));
}

// A result that the screen had cleared, so close to its limit that only MPFR sees it beyond.
void report_late_failure(const Trial& trial, Sample failure) {
  const Type type = lane_types(trial.operation.results).at(failure.verdict.lane);
  const Location location = location_of(trial.operation, failure, flaws::kDistance, type);
  const auto key =
      ExcuseFinder(trial.operation, trial.context.known).key_of(location, failure.overload, failure.verdict);
  failure.is_known = key.known.has_value();
  EvidenceLog log;
  log.cells[key].add(location);
  log.cells[key].example = failure;
  report_evidence(trial, log);
  trial.context.findings.add_mismatch(mismatch_of(trial.operation, failure));
  trial.context.findings.add_flaw(flaws::kDistance, measurement_of(trial.operation, failure));
}

// The screen only estimates errors, so the worst is measured again.
void report_worst(const Trial& trial, const Tally& tally) {
  Findings& findings = trial.context.findings;
  for (Sample leader : tally.leaders) {
    leader.verdict = trial.oracle.decide(leader.operands, leader.results, Effort::kPrecise);
    if (leader.verdict.outcome == Outcome::kWrong) {
      report_late_failure(trial, leader);
    }
    if (leader.verdict.outcome != Outcome::kRight) continue;
    findings.measure(measurement_of(trial.operation, leader));
    return;
  }
  if (tally.compared > tally.wrong && !tally.has_unbounded) {
    findings.measure({"every input", 0, trial.oracle.has_limit() ? 0 : kUnbounded, ""});
  }
}

void report_errors_by_exponent(const Trial& trial, const Tally& tally) {
  const int bias = facts_of(trial.operation.operands[0].type).max_exponent;
  // The last exponent field is that of infinities and NaNs.
  for (std::size_t field = 0; field + 1 < tally.error_by_exponent.size(); ++field) {
    if (tally.error_by_exponent[field] < 0) continue;
    int exponent = static_cast<int>(field) - bias;
    if (std::abs(exponent) > kFarExponent) exponent -= exponent % kPooledExponents;
    double& error = trial.context.findings.error_by_exponent[exponent];
    error = std::max<double>(error, tally.error_by_exponent[field]);
  }
}

}  // namespace

std::string locate(const Operation& operation, const Sample& sample) {
  const Overload& overload = operation.overloads[sample.overload];
  std::string where = overload.label;
  if (overload.width > 1 && overload.points_per_item > 1) where += fmt::format(", lane {}", sample.position);
  if (operation.results[0].lanes > 1) {
    where += fmt::format(", lane {}", sample.verdict.lane);
  } else if (sample.verdict.lane > 0) {
    where += ", the stored result";
  }
  const std::vector<Type> types = lane_types(operation.operands);
  std::vector<std::string> exact;
  std::vector<std::string> decimal;
  for (std::size_t k = 0; k < types.size(); ++k) {
    exact.push_back(exact_text(types[k], sample.operands[k]));
    decimal.push_back(decimal_text(types[k], sample.operands[k]));
  }
  where += kBeforeInput + text::join(exact, ",");
  return exact == decimal ? where : where + " (" + text::join(decimal, ", ") + ")";
}

void report(const Trial& trial, const Tally& tally) {
  Findings& findings = trial.context.findings;
  findings.compared += tally.compared;
  findings.has_limit = trial.oracle.has_limit();
  findings.faults.insert(findings.faults.end(), tally.faults.begin(), tally.faults.end());
  if (!tally.faults.empty() && findings.attachments.empty())
    findings.attachments["c"] = write_reproducer(trial);
  for (const Overload& overload : trial.operation.overloads) {
    if (trial.operation.role == Role::kMain) findings.widths.insert(overload.width);
  }
  report_evidence(trial, tally.log);
  if (tally.has_unbounded) findings.add_note(kLeavesOutUnsized);
  if (tally.wrong != 0) report_failures(trial, tally);
  report_worst(trial, tally);
  if (trial.subject.kind == Kind::kAccuracy) report_errors_by_exponent(trial, tally);
}

std::string describe_both_sides(const Trial& trial, const Sample& sample) {
  const Verdict& verdict = sample.verdict;
  const std::vector<Type> types = lane_types(trial.operation.results);
  std::vector<std::string> results;
  for (std::size_t k = 0; k < types.size(); ++k)
    results.push_back(describe_value(types[k], sample.results[k]));
  const std::string which = types.size() > 1 ? fmt::format(" for result {}", verdict.lane + 1) : "";
  const std::string size =
      verdict.unit.empty() ? "" : fmt::format(", error {:.4g} {}", verdict.error, verdict.unit);
  const char* if_right = trial.oracle.has_limit() ? "right" : "no limit";
  const char* if_not_wrong = verdict.outcome == Outcome::kAdvisory ? "an advisory" : if_right;
  return fmt::format("{}: device {}, host {}{}{}: {}", trial.operation.overloads[sample.overload].label,
                     text::join(results, ", "), describe_value(types[verdict.lane], verdict.expected), which,
                     size, verdict.outcome == Outcome::kWrong ? "wrong" : if_not_wrong);
}

}  // namespace clproof::builtins
