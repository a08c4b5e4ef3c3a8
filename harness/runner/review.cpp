#include "runner/review.hpp"

#include <algorithm>

#include "cases/reproducer.hpp"

namespace clproof {

bool needs_review(const Case& test, const CaseResult& result) {
  const Attachments& files = result.findings.attachments;
  const auto is_program = [](const auto& file) { return is_reproducer(file.first); };
  return result.findings.failed() && !files.empty() &&
         (test.make_reproducer || std::ranges::any_of(files, is_program));
}

void review(const Case& test, CaseResult failure, CaseContext& context) {
  failure.complete_evidence();
  Findings& findings = context.findings = std::move(failure.findings);
  if (test.make_reproducer) test.make_reproducer(context);
  for (const auto& [suffix, source] : findings.attachments) {
    if (!is_reproducer(suffix)) continue;
    std::string& words = findings.reproducer_runs[suffix];
    words.insert(0, run_reproducer(context, source).words + (words.empty() ? "" : "; "));
  }
  findings.faults.clear();
}

void take_review(CaseResult& failure, const Attempt& review) {
  const Findings& found = review.result.findings;
  if (!found.faults.empty() || (!found.skip_reason.empty() && found.reproducer_runs.empty())) {
    const std::string& cause = found.faults.empty() ? found.skip_reason : found.faults.back();
    failure.findings.add_note("the work on its reproducer ended early: " + cause);
    return forgo_review(failure, "the work on it ended early");
  }
  failure.findings.attachments = found.attachments;
  failure.findings.reproducer_runs = found.reproducer_runs;
  failure.findings.notes = found.notes;
}

void forgo_review(CaseResult& failure, const std::string& reason) {
  for (const auto& [suffix, source] : failure.findings.attachments) {
    if (is_reproducer(suffix)) failure.findings.reproducer_runs[suffix] = "was not run, because " + reason;
  }
}

}  // namespace clproof
