#include "report/results.hpp"

namespace clproof {

void CaseResult::merge(const CaseResult& other) {
  parts_done.insert(other.parts_done.begin(), other.parts_done.end());
  seconds += other.seconds;
  findings.merge(other.findings);
  if (!lost_worker) lost_worker = other.lost_worker;
}

void CaseResult::conclude() {
  if (findings.compared == 0 && findings.skip_reason.empty() && !findings.failed() && !lost_worker) {
    if (is_whole()) {
      findings.faults.emplace_back("the case compared no values");
    } else {
      findings.skip_reason = "its parts in this shard hold no value to judge";
    }
  }
  if (lost_worker) {
    status = *lost_worker;
  } else if (findings.failed()) {
    status = Status::kFail;
  } else if (!findings.skip_reason.empty()) {
    status = Status::kSkip;
  } else {
    status = findings.has_limit ? Status::kPass : Status::kMeasured;
  }
}

StatusCounts RunRecord::counts() const {
  StatusCounts counts;
  for (const auto& result : cases) counts.add(result.status);
  return counts;
}

}  // namespace clproof
