#include "cl_report/changes.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <array>
#include <map>
#include <set>

#include "baseline/baseline.hpp"
#include "baseline/draft.hpp"
#include "cl_report/comparison.hpp"
#include "cli/program.hpp"
#include "report/describe.hpp"
#include "report/fault_text.hpp"
#include "text/escape.hpp"
#include "text/strings.hpp"
#include "text/units.hpp"

namespace clproof {
namespace {

enum class Change {
  kNewFailure,
  kWorseFailure,
  kWorseAccuracy,
  kLost,
  kOldFault,
  kFixed,
  kBetterAccuracy,
  kGained,
  kNone
};

struct ChangeRow {
  std::string_view heading;
  bool is_regression;
};

constexpr std::array<ChangeRow, static_cast<std::size_t>(Change::kNone)> kChanges{{
    {"New failures", true},
    {"Failures that got worse", true},
    {"Less accurate, though not failing", true},
    {"No longer judged", true},
    {"Failing from a fault that the old run has too", false},
    {"Fixed", false},
    {"More accurate", false},
    {"Newly judged", false},
}};

bool fails(Cell cell) {
  return cell != nullptr && outcome_of(cell->own_status()) == Outcome::kFailed;
}

// As a share of the limit where there is one: a case with several measures may report another one each time.
double error_of(const Measurement& worst) {
  return worst.limit > 0 && worst.limit != kUnbounded ? worst.error / worst.limit : worst.error;
}

bool is_located(const CaseResult& result) {
  return std::ranges::any_of(result.findings.evidence, [](const Evidence& evidence) {
    return !evidence.is_advisory && !evidence.overloads.empty();
  });
}

// The faults of the old run become the baseline of the new one.
RunRecord against_faults_of(const RunRecord& before, RunRecord after) {
  RunRecord known = before;
  // Where either run does not say where its failures lie, as in format 1, flaws and sizes are compared.
  std::set<std::string> unlocated;
  for (const CaseResult& result : after.cases) {
    if (fails(&result) && !is_located(result)) unlocated.insert(result.name);
  }
  for (CaseResult& result : known.cases) {
    if (!unlocated.contains(result.name)) continue;
    for (Evidence& evidence : result.findings.evidence) {
      evidence.overloads.clear();
      evidence.region.clear();
    }
  }
  const Baseline baseline(draft_faults({known}, false));
  after.baseline = "the old run";
  for (CaseResult& result : after.cases) {
    result.expected.reset();
    result.known = baseline.faults_of("", result.name, result.topic);
    result.conclude();
  }
  return after;
}

class Comparer {
 public:
  Comparer(const RunRecord& before, const RunRecord& after, double tolerance)
      : have_same_inputs(before.settings.seed == after.settings.seed &&
                         before.settings.tier == after.settings.tier),
        tolerance_(tolerance) {}

  // `after` has been judged against the old run's faults.
  Change classify(Cell before, Cell after) const {
    if (fails(after) && !fails(before)) {
      const bool could_be_unseen = !have_same_inputs || before == nullptr;
      return could_be_unseen && after->status == Status::kExpectedFail ? Change::kOldFault
                                                                       : Change::kNewFailure;
    }
    if (!is_judged(after)) return is_judged(before) ? Change::kLost : Change::kNone;
    if (!is_judged(before)) return Change::kGained;
    if (fails(before) && !fails(after)) return Change::kFixed;
    if (fails(before)) return is_worse(*before, *after) ? Change::kWorseFailure : Change::kNone;
    if (!before->findings.worst || !after->findings.worst) return Change::kNone;
    const double old_error = error_of(*before->findings.worst);
    const double new_error = error_of(*after->findings.worst);
    if (grew(old_error, new_error)) return Change::kWorseAccuracy;
    return grew(new_error, old_error) ? Change::kBetterAccuracy : Change::kNone;
  }

  const bool have_same_inputs;

 private:
  bool grew(double from, double to) const { return to > from * (1 + tolerance_); }

  bool is_worse(const CaseResult& before, const CaseResult& after) const {
    const Findings& old = before.findings;
    const Findings& now = after.findings;
    if (after.status != Status::kExpectedFail && !(before.flaky && after.flaky)) return true;
    if (now.compared == 0) return old.compared != 0;
    const auto share = [](const Findings& findings) {
      return static_cast<double>(findings.wrong) /
             static_cast<double>(std::max<std::uint64_t>(findings.compared, 1));
    };
    if (have_same_inputs) {
      return grew(share(old), share(now)) || grew(old.failure_size(), now.failure_size()) ||
             grew(static_cast<double>(now.compared), static_cast<double>(old.compared));
    }
    // Other inputs hit a fault more or less often, but a rare fault stays rare.
    return share(now) > 0.5 && grew(2 * share(old), share(now));
  }

  double tolerance_;
};

std::string describe_change(const std::string& name, Cell before, Cell after) {
  std::string why = after == nullptr ? "it did not finish" : summarise(*after);
  if (fails(before) && fails(after)) why = summarise(*before) + " -> " + why;
  return fmt::format("  {}: {} -> {}  ({})", name, describe_cell(before), describe_cell(after),
                     text::printable_line(why));
}

std::string describe_faults(const RunRecord& judged) {
  std::vector<std::string> news;
  for (const Fault& fault : faults_of(judged)) {
    if (fault.is_new()) news.push_back(fault_text(fault));
  }
  std::vector<std::string> gone;
  for (const std::string& title : known_faults_not_seen(judged))
    gone.push_back("  " + text::printable_line(title));
  std::string lines;
  for (const auto& [heading, own] :
       {std::pair{"New faults", news}, {"Faults that did not show again", gone}}) {
    if (!own.empty()) lines += fmt::format("\n{} ({}):\n{}\n", heading, own.size(), text::join(own, "\n"));
  }
  return lines;
}

}  // namespace

Changes changes_between(const RunRecord& before, const RunRecord& after, double tolerance) {
  const RunRecord judged = against_faults_of(before, after);
  const Comparer comparer(before, after, tolerance);
  std::map<Change, std::vector<std::string>> lines;
  std::size_t not_selected = 0;
  const std::set<std::string> unfinished(after.unfinished.begin(), after.unfinished.end());
  for (const auto& [name, cells] : align({&before, &judged})) {
    if (cells[1] == nullptr && !unfinished.contains(name)) {
      ++not_selected;
      continue;
    }
    lines[comparer.classify(cells[0], cells[1])].push_back(describe_change(name, cells[0], cells[1]));
  }
  if (not_selected == before.cases.size()) throw cli::UsageError("the two runs have no case in common");
  const std::size_t unchanged = lines[Change::kNone].size();
  lines.erase(Change::kNone);

  Changes changes{fmt::format("old: {}\nnew: {}\n", describe_run(before), describe_run(after))};
  if (!comparer.have_same_inputs)
    changes.text += "The seeds or tiers differ, so errors may differ by chance.\n";
  changes.text += describe_faults(judged);
  for (const auto& [change, own] : lines) {
    const ChangeRow& row = kChanges.at(static_cast<std::size_t>(change));
    changes.text += fmt::format("\n{} ({}):\n{}\n", row.heading, own.size(), text::join(own, "\n"));
    changes.regressions += row.is_regression ? own.size() : 0;
  }
  if (not_selected != 0)
    changes.text += fmt::format("\nOnly the old run has {}.", text::count_of(not_selected, "case"));
  changes.text +=
      fmt::format("\n{}, {} unchanged\n", text::count_of(changes.regressions, "regression"), unchanged);
  return changes;
}

}  // namespace clproof
