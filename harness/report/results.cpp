#include "report/results.hpp"

#include <fmt/core.h>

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
      result.lost_worker == Status::kTimeout && expected.flaws.contains(std::string(kHang));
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

Status against_expectation(CaseResult& result, const Expectation& expected) {
  const Status status = result.own_status();
  // The fault may lie in another shard's parts.
  if (status == Status::kPass && !expected.may_pass && result.is_whole()) return Status::kUnexpectedPass;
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

void CaseResult::conclude() {
  if (findings.compared == 0 && findings.skip_reason.empty() && !findings.failed() && !lost_worker) {
    if (is_whole()) {
      findings.faults.emplace_back("the case compared no values");
    } else {
      findings.skip_reason = kNothingInShard;
    }
  }
  status = expected ? against_expectation(*this, *expected) : own_status();
}

CaseResult join_repeats(std::vector<CaseResult> repeats) {
  StatusCounts counts;
  double seconds = 0;
  for (const auto& repeat : repeats) {
    counts.add(repeat.own_status());
    seconds += repeat.seconds;
  }
  const auto failed = std::ranges::find_if(
      repeats, [](const CaseResult& repeat) { return repeat.lost_worker || repeat.findings.failed(); });
  CaseResult joined = std::move(failed == repeats.end() ? repeats.front() : *failed);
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
