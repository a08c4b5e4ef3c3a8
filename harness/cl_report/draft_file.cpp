#include "cl_report/draft_file.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <map>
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

// One passing case of each type, which fails if the driver stops offering that type.
std::string passing_cases(const std::vector<RunRecord>& runs) {
  std::map<std::pair<std::string, std::string>, std::string> by_type;
  for (const RunRecord& run : runs) {
    for (const CaseResult& result : run.cases) {
      if (result.status == Status::kPass && result.topic.mode == kPlainMode)
        by_type.try_emplace({run.suite, std::string(variant_of(result.topic.function))}, result.name);
    }
  }
  std::string lines = by_type.empty() ? "" : "\n" + csv_line({"name", "status", "suite"});
  for (const auto& [key, name] : by_type) lines += csv_line({name, "Pass", key.first});
  return lines;
}

}  // namespace

Draft draft_baseline(const std::vector<RunRecord>& runs) {
  Draft draft;
  std::set<std::string> devices;
  std::set<std::string> versions;
  std::set<std::uint64_t> seeds;
  for (const RunRecord& run : runs) {
    if (run.device.platform != runs.front().device.platform) {
      throw cli::UsageError(fmt::format("a baseline is for one driver, but these runs are of {} and of {}",
                                        runs.front().device.platform, run.device.platform));
    }
    devices.insert(describe_device(run.device));
    versions.insert(run.device.driver_version);
    seeds.insert(run.settings.seed);
    add_warnings(run, draft.warnings);
  }
  if (versions.size() > 1)
    draft.warnings.emplace_back(
        "the runs are of several driver versions, and each is excused the faults of all");
  if (seeds.size() == 1)
    draft.warnings.emplace_back(
        "the runs have one seed; others may meet the same faults at inputs outside these records");
  draft.text = fmt::format("format_version,{}\n", kBaselineFormatVersion);
  for (const std::string& device : devices) draft.text += csv_line({"# Faults of " + device});
  draft.text += fault_table_text(draft_faults(runs, true)) + passing_cases(runs);
  return draft;
}

}  // namespace clproof
