#include "report/describe.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <map>
#include <set>
#include <vector>

#include "text/escape.hpp"
#include "text/strings.hpp"
#include "text/units.hpp"

namespace clproof {
namespace {

std::string error_against_limit(const Measurement& measurement) {
  // More digits where four would make an error look equal to the limit that it breaks.
  const bool barely_over =
      measurement.error > measurement.limit && measurement.error < measurement.limit * 1.001;
  const std::string error =
      fmt::format("{:.{}g} {}", measurement.error, barely_over ? 12 : 4, measurement.unit);
  if (measurement.limit == kUnbounded) return error + " (no limit)";
  return fmt::format("{} (limit {:.6g})", error, measurement.limit);
}

std::string summarise_findings(const Findings& findings) {
  std::string values = text::count_of(findings.compared, "value");
  if (findings.wrong != 0) return fmt::format("{} of {} wrong", findings.wrong, values);
  if (!findings.faults.empty()) return text::split(findings.faults.front(), '\n').front();
  if (!findings.skip_reason.empty() && !findings.failed()) return findings.skip_reason;
  if (!findings.worst) return values;
  if (findings.worst->error == 0) return values + ", all exact";
  return fmt::format("{}, worst {}: {}", values, error_against_limit(*findings.worst), findings.worst->where);
}

std::string error_of(const Measurement& measurement) {
  return measurement.unit.empty() ? "not exact (limit 0)" : error_against_limit(measurement);
}

std::string explain_mismatch(const Mismatch& mismatch) {
  const Measurement& measurement = mismatch.measurement;
  if (mismatch.actual.empty()) return fmt::format("{}: {}", measurement.where, error_of(measurement));
  const std::string error =
      mismatch.actual == kNeverWrittenText ? "" : "\n  error    " + error_of(measurement);
  return fmt::format("{}\n  expected {}\n  got      {}{}{}", measurement.where, mismatch.expected,
                     mismatch.actual, error, mismatch.rule.empty() ? "" : "\n  rule     " + mismatch.rule);
}

std::string describe_options(const Settings& settings) {
  return settings.options.empty() ? "none" : text::shell_command(settings.option_words());
}

std::vector<std::pair<std::string, std::string>> identity(const RunRecord& run) {
  return {{"suite", run.suite},
          {"clproof version", run.version},
          {"device", describe_device(run.device)},
          {"seed", std::to_string(run.settings.seed)},
          {"tier", std::string(tier_name(run.settings.tier))},
          {"shard", fmt::format("{}/{}", run.shard.index, run.shard.count)},
          {"division into shards", run.shard.is_round_robin ? "round-robin" : "one by expected time"},
          {"--repeat", std::to_string(run.repeat)},
          {"set of options", describe_options(run.settings)}};
}

std::vector<std::string> count_faults(const RunRecord& run, bool counts_new_ones) {
  const std::vector<Fault> faults = faults_of(run);
  const auto news = static_cast<std::size_t>(std::ranges::count(faults, true, &Fault::is_new));
  const auto known = static_cast<std::size_t>(std::ranges::count(faults, true, &Fault::is_known));
  const std::size_t advisories = faults.size() - news - known;
  std::set<const CaseResult*> known_cases;
  for (const Fault& fault : faults) {
    for (const Sighting& sighting : fault.sightings) {
      if (fault.is_known) known_cases.insert(sighting.result);
    }
  }

  std::vector<std::string> clauses;
  if (news != 0 && counts_new_ones)
    clauses.push_back(text::count_of(news, run.baseline.empty() ? "fault" : "new fault"));
  if (known != 0) {
    const Severity worst = std::ranges::find(faults, true, &Fault::is_known)->severity;
    clauses.push_back(fmt::format("{} in {} (worst: {})", text::count_of(known, "known driver fault"),
                                  text::count_of(known_cases.size(), "case"), severity_name(worst)));
  }
  if (advisories != 0)
    clauses.push_back(fmt::format("{} advisor{}", advisories, advisories == 1 ? "y" : "ies"));
  return clauses;
}

// What the run tests, if that is not the driver: all its cases blame it alone, and are of no special kind.
std::optional<std::string> own_subject_of(const RunRecord& run) {
  if (run.cases.empty()) return std::nullopt;
  const Blame alone = Blame::only(run.cases.front().blame.other, "");
  const bool is_own =
      std::ranges::all_of(run.cases, [&](const CaseResult& result) { return result.blame == alone; });
  return is_own ? std::optional(text::printable_line(alone.other)) : std::nullopt;
}

}  // namespace

std::string describe_device(const DeviceRecord& device) {
  return fmt::format("{} ({}, {}, driver {})", device.name, device.type, device.platform,
                     device.driver_version);
}

std::optional<Difference> first_difference(const RunRecord& first, const RunRecord& second) {
  const auto firsts = identity(first);
  const auto seconds = identity(second);
  const auto [one, other] = std::ranges::mismatch(firsts, seconds);
  if (one == firsts.end()) return std::nullopt;
  return Difference{one->first, one->second, other->second};
}

std::string describe_settings(const RunRecord& run) {
  std::string words = fmt::format("tier {}, seed {}", tier_name(run.settings.tier), run.settings.seed);
  if (!run.settings.options.empty()) words += ", " + describe_options(run.settings);
  if (run.shard.count > 1) words += fmt::format(", shard {}/{}", run.shard.index, run.shard.count);
  if (run.repeat > 1) words += fmt::format(", {} times each", run.repeat);
  if (!run.baseline.empty()) words += ", baseline " + run.baseline;
  return words;
}

std::string summarise(const CaseResult& result) {
  std::vector<std::string> pieces;
  if (!result.findings.subject.empty()) pieces.push_back(result.findings.subject);
  if (result.flaky) pieces.emplace_back("flaky");
  if (result.status == Status::kUnexpectedPass) pieces.emplace_back("the baseline expects a failure");
  for (const Evidence& evidence : result.findings.evidence) {
    if (evidence.flaw == flaws::kNotJudged) return evidence.message();
  }
  if (!result.is_whole())
    pieces.push_back(fmt::format("{} of {} parts", result.parts_done.size(), result.parts));
  pieces.push_back(summarise_findings(result.findings));
  return text::join(pieces, "; ");
}

std::string explain(const CaseResult& result) {
  const Findings& findings = result.findings;
  std::vector<std::string> lines;
  lines.reserve(findings.mismatches.size());
  for (const auto& mismatch : findings.mismatches) lines.push_back(explain_mismatch(mismatch));
  for (const auto& fault : findings.faults) {
    if (fault != summarise_findings(findings)) lines.push_back(fault);
  }
  std::set<std::string> advice;
  for (const Evidence& evidence : findings.evidence) {
    if (evidence.is_advisory && advice.insert(evidence.example.rule).second)
      lines.push_back(fmt::format("advisory: {} ({})", summarise(evidence), evidence.example.rule));
  }
  for (const auto& note : findings.notes) lines.push_back("note: " + note);
  for (const auto& [suffix, words] : findings.reproducer_runs)
    lines.push_back(describe_reproducer(result, suffix));
  if (!result.rerun.empty()) lines.push_back("rerun: " + result.rerun);
  return text::join(lines, "\n");
}

std::string describe_reproducer(const CaseResult& result, const std::string& suffix) {
  return fmt::format("reproducer: {}.{} {}", result.name, suffix, result.findings.reproducer_runs.at(suffix));
}

std::string summarise(const Evidence& evidence) {
  const Mismatch& example = evidence.example;
  if (flaws::is_incident(evidence.flaw)) return text::split(evidence.message(), '\n').front();
  if (example.actual.empty()) return explain_mismatch(example);
  const bool has_size = evidence.flaw == flaws::kDistance && !example.measurement.unit.empty();
  return fmt::format("{}: {}{}, expected {}{}", example.measurement.where,
                     example.actual == kNeverWrittenText ? "" : "got ", example.actual, example.expected,
                     has_size ? ", error " + error_of(example.measurement) : "");
}

std::string explain(const Evidence& evidence) {
  return flaws::is_incident(evidence.flaw) ? evidence.message() : explain_mismatch(evidence.example);
}

std::string verdict(const RunRecord& run) {
  const StatusCounts counts = run.counts();
  const std::size_t fixed = counts.of(Status::kUnexpectedPass);
  const std::size_t known = counts.of(Status::kExpectedFail);
  std::map<Blame, std::size_t> failures;
  for (const auto& result : run.cases) {
    if (outcome_of(result.status) == Outcome::kFailed && result.status != Status::kUnexpectedPass)
      ++failures[result.blame];
  }

  const std::optional<std::string> own = own_subject_of(run);
  const std::string subject = own.value_or("the driver");
  std::vector<std::string> clauses;
  for (const auto& [blame, count] : failures) {
    if (!blame.includes_driver && !own) continue;
    const std::string others = blame.other.empty() || own ? "" : text::printable_line(blame.other) + " or ";
    clauses.push_back(others + subject + " failed " + text::count_of(count, "case"));
  }
  const bool blames_subject = !clauses.empty();
  if (!blames_subject && counts.of(Status::kPass) + known + fixed == 0) {
    clauses.push_back("no case judged " + subject);
  } else if (!blames_subject) {
    clauses.push_back((known == 0 ? "no fault found in " : "no new fault found in ") + subject);
  }
  std::ranges::move(count_faults(run, blames_subject), std::back_inserter(clauses));
  if (fixed != 0) clauses.push_back(text::count_of(fixed, "case") + " passed against the baseline");
  for (const auto& [blame, count] : failures) {
    if (blame.includes_driver || own) continue;
    const std::string cases = text::count_of(count, blame.kind.empty() ? "case" : blame.kind + " case");
    clauses.push_back(
        text::printable_line(fmt::format("{} failed, which is {}'s fault", cases, blame.other)));
  }
  if (!run.unfinished.empty())
    clauses.push_back(text::count_of(run.unfinished.size(), "case") + " did not finish");
  return text::join(clauses, "; ");
}

}  // namespace clproof
