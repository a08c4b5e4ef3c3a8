#include "report/tool/draft_file.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <set>

#include "baseline/baseline.hpp"
#include "baseline/draft.hpp"
#include "cli/program.hpp"
#include "report/describe.hpp"
#include "text/units.hpp"

namespace clproof {
namespace {

void add_warnings(const RunRecord& run, std::vector<std::string>& warnings) {
  const auto warn = [&](std::size_t cases, const char* what) {
    if (cases != 0)
      warnings.push_back(fmt::format("{} of {}: {}", text::count_of(cases, "case"), run.suite, what));
  };
  const auto is_of_format_1 = [](const CaseResult& result) {
    return !result.findings.worst_by_flaw.empty() && result.topic.function.empty();
  };
  warn(run.unfinished.size(), "not finished, so the baseline may lack faults");
  warn(std::ranges::count(run.cases, true, &CaseResult::flaky), "flaky, which no baseline excuses");
  warn(std::ranges::count_if(run.cases, is_of_format_1),
       "results of format 1 do not say where the wrong values lie; run them again for tighter records");
}

}  // namespace

Draft draft_baseline(const std::vector<RunRecord>& runs) {
  Draft draft;
  std::set<std::string> devices;
  for (const RunRecord& run : runs) {
    if (run.device.platform != runs.front().device.platform) {
      throw cli::UsageError(fmt::format("a baseline is for one driver, but these runs are of {} and of {}",
                                        runs.front().device.platform, run.device.platform));
    }
    devices.insert(describe_device(run.device));
    add_warnings(run, draft.warnings);
  }
  draft.text = fmt::format("format_version,{}\n", kBaselineFormatVersion);
  for (const std::string& device : devices) draft.text += csv_line({"# Faults of " + device});
  draft.text += fault_table_text(draft_faults(runs, true));
  return draft;
}

}  // namespace clproof
