#include "report/results.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <span>

#include "text/strings.hpp"

namespace clproof {

namespace {

constexpr std::string_view kNothingInShard = "its parts in this shard hold no value to judge";

// Empty if the row excuses all that was found.
std::string news_in(const CaseResult& result, const Expectation& expected) {
  const Findings& findings = result.findings;
  const bool is_known_hang =
      result.lost_worker == Status::kTimeout && expected.flaws.contains(std::string(flaws::kHang));
  if (expected.values_only && !findings.faults.empty() && !is_known_hang)
    return "the baseline expects only wrong values";
  for (const auto& [flaw, worst] : findings.worst_by_flaw) {
    if (worst.error <= expected.ceiling || expected.flaws.contains(flaw)) continue;
    if (flaw != flaws::kDistance)
      return fmt::format("the baseline does not excuse '{}': {}", flaw, worst.where);
    return fmt::format("worse than the baseline's error ceiling of {}: {}", expected.ceiling, worst.where);
  }
  if (is_known_hang || !findings.worst_by_flaw.empty() || findings.failure_size() <= expected.ceiling)
    return "";
  return fmt::format("worse than the baseline's error ceiling of {}", expected.ceiling);
}

// A driver that drops a capability must not get through a gate on skipped cases.
Status against_a_pass(CaseResult& result) {
  Findings& findings = result.findings;
  const Status status = result.own_status();
  const bool is_unjudged = status == Status::kSkip || status == Status::kMeasured;
  if (!is_unjudged || !result.is_whole() || findings.is_left_out) return status;
  const std::string reason =
      status == Status::kSkip ? findings.skip_reason : "it has no limit on this device";
  findings.evidence.push_back({.flaw = std::string(flaws::kNotJudged),
                               .example = {{"passes in the baseline, but was not judged: " + reason}}});
  return Status::kFail;
}

Status against_expectation(CaseResult& result, const Expectation& expected) {
  if (expected.status == Status::kPass) return against_a_pass(result);
  const Status status = result.own_status();
  // The fault may lie in another shard's parts, and an advisory may be what the row was written for.
  if (status == Status::kPass && !expected.may_pass && result.is_whole() && result.findings.evidence.empty())
    return Status::kUnexpectedPass;
  if (outcome_of(status) != Outcome::kFailed || result.flaky) return status;

  if (expected.status != Status::kExpectedFail && status != expected.status) {
    result.findings.add_note(fmt::format("the baseline expects {}", status_name(expected.status)));
    return status;
  }
  const std::string news = news_in(result, expected);
  if (news.empty()) return Status::kExpectedFail;
  result.findings.add_note(news);
  return status;
}

// Some faults have no tight region. A record's share keeps it from excusing a wholly broken function.
void withdraw_overused_excuses(CaseResult& result) {
  Findings& findings = result.findings;
  std::vector<double> counts(result.known.size());
  for (const Evidence& entry : findings.evidence) {
    if (entry.known) counts[*entry.known] += static_cast<double>(entry.count);
  }
  for (Evidence& entry : findings.evidence) {
    if (!entry.known) continue;
    const KnownFault& record = result.known[*entry.known];
    const double share = record.scope.share;
    if (share == 1 || counts[*entry.known] <= share * static_cast<double>(findings.compared)) continue;
    findings.add_note(
        fmt::format("the known fault '{}' excuses only {:g}% of the values", record.title, 100 * share));
    entry.known.reset();
  }
}

}  // namespace

void CaseResult::merge(const CaseResult& other) {
  parts_done.insert(other.parts_done.begin(), other.parts_done.end());
  seconds += other.seconds;
  // That reason holds for one shard only, and must not hide another.
  if (findings.skip_reason == kNothingInShard) findings.skip_reason.clear();
  findings.merge(other.findings);
  if (findings.skip_reason == kNothingInShard) findings.skip_reason.clear();
  if (!lost_worker) lost_worker = other.lost_worker;
  flaky = flaky || other.flaky;
  if (known.empty()) known = other.known;
  if (!expected) expected = other.expected;
  if (rerun.empty()) rerun = other.rerun;
}

Status CaseResult::own_status() const {
  if (lost_worker) return *lost_worker;
  if (findings.failed()) return Status::kFail;
  if (!findings.skip_reason.empty()) return Status::kSkip;
  if (findings.compared == 0) return is_whole() ? Status::kFail : Status::kSkip;
  return findings.has_limit ? Status::kPass : Status::kMeasured;
}

void CaseResult::complete_evidence() {
  findings.complete_evidence(!lost_worker                       ? flaws::kError
                             : *lost_worker == Status::kTimeout ? flaws::kHang
                                                                : flaws::kCrash);
}

void CaseResult::conclude() {
  if (findings.compared == 0 && findings.skip_reason.empty() && !findings.failed() && !lost_worker) {
    if (is_whole()) {
      findings.faults.emplace_back("the case compared no values");
    } else {
      findings.skip_reason = kNothingInShard;
    }
  }
  std::erase_if(findings.evidence, [](const Evidence& entry) { return entry.flaw == flaws::kNotJudged; });
  complete_evidence();
  for (Evidence& entry : findings.evidence) entry.known = flaky ? std::nullopt : find_excuse(known, entry);
  // A part of a sweep may lie wholly within a fault.
  if (is_whole()) withdraw_overused_excuses(*this);
  bool has_news = flaky;
  bool is_loss_new = flaky || known.empty();
  for (const Evidence& entry : findings.evidence) {
    if (entry.known || entry.is_advisory) continue;
    has_news = true;
    is_loss_new = is_loss_new || entry.flaw == flaws::kHang || entry.flaw == flaws::kCrash;
  }
  if (findings.failed() && !has_news) {
    status = Status::kExpectedFail;
    return;
  }
  status = expected ? against_expectation(*this, *expected) : own_status();
  if (status == lost_worker && !is_loss_new) status = Status::kFail;
}

CaseResult join_repeats(const std::vector<CaseResult>& repeats) {
  StatusCounts counts;
  double seconds = 0;
  for (const auto& repeat : repeats) {
    counts.add(repeat.own_status());
    seconds += repeat.seconds;
  }
  const auto failed = std::ranges::find_if(
      repeats, [](const CaseResult& repeat) { return repeat.lost_worker || repeat.findings.failed(); });
  CaseResult joined = failed == repeats.end() ? repeats.front() : *failed;
  // What only a later repeat shows must not hide behind a known fault that all of them show.
  for (const CaseResult& repeat : repeats) {
    for (Evidence entry : repeat.findings.evidence) {
      const auto is_like = [&](const Evidence& kept) {
        return kept.flaw == entry.flaw && kept.region == entry.region && kept.size == entry.size &&
               kept.overloads == entry.overloads && kept.known == entry.known &&
               (!flaws::is_incident(kept.flaw) || kept.message() == entry.message());
      };
      if (std::ranges::none_of(joined.findings.evidence, is_like))
        add_evidence(joined.findings.evidence, std::move(entry));
    }
  }
  joined.seconds = seconds;
  if (counts.of(joined.own_status()) == counts.total()) return joined;

  std::vector<std::string> endings;
  for (const auto& row : kStatuses) {
    if (counts.of(row.status) != 0) endings.push_back(fmt::format("{} {}", counts.of(row.status), row.name));
  }
  joined.flaky = true;
  joined.findings.faults.push_back("flaky: the same data gave " + text::join(endings, ", "));
  return joined;
}

StatusCounts RunRecord::counts() const {
  StatusCounts counts;
  for (const auto& result : cases) counts.add(result.status);
  return counts;
}

RunRecord join_suites(const std::vector<RunRecord>& runs) {
  RunRecord joined = runs.front();
  for (const RunRecord& run : std::span(runs).subspan(1)) {
    joined.suite += "+" + run.suite;
    joined.seconds += run.seconds;
    joined.cases.insert(joined.cases.end(), run.cases.begin(), run.cases.end());
    joined.unfinished.insert(joined.unfinished.end(), run.unfinished.begin(), run.unfinished.end());
  }
  return joined;
}

}  // namespace clproof
