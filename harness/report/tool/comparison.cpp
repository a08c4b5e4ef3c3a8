#include "report/tool/comparison.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <array>
#include <map>

#include "cli/program.hpp"
#include "report/describe.hpp"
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
    {"Fixed", false},
    {"More accurate", false},
    {"Newly judged", false},
}};

// A case in one run: null where the run does not have it.
using Cell = const CaseResult*;

// Every case of any run, in the order in which they first appear.
std::vector<std::pair<std::string, std::vector<Cell>>> align(const std::vector<const RunRecord*>& runs) {
  std::vector<std::pair<std::string, std::vector<Cell>>> rows;
  std::map<std::string, std::size_t> row_of_name;
  for (std::size_t column = 0; column < runs.size(); ++column) {
    for (const auto& result : runs[column]->cases) {
      const auto [row, is_new] = row_of_name.try_emplace(result.name, rows.size());
      if (is_new) rows.emplace_back(result.name, std::vector<Cell>(runs.size()));
      rows[row->second].second[column] = &result;
    }
  }
  return rows;
}

bool fails(Cell cell) {
  return cell != nullptr && outcome_of(cell->own_status()) == Outcome::kFailed;
}

bool is_judged(Cell cell) {
  return cell != nullptr && cell->own_status() != Status::kSkip;
}

std::string_view status_in(Cell cell) {
  return cell == nullptr ? "-" : status_name(cell->own_status());
}

std::string describe_cell(Cell cell) {
  if (!is_judged(cell) || !cell->findings.worst || cell->findings.worst->unit.empty()) {
    return std::string(status_in(cell));
  }
  const Measurement& worst = *cell->findings.worst;
  return fmt::format("{} {:.4g} {}", status_in(cell), worst.error, text::printable_line(worst.unit));
}

// As a share of the limit where there is one: the worst measure of a transform may be another one each time.
double error_of(const Measurement& worst) {
  return worst.limit > 0 && worst.limit != kUnbounded ? worst.error / worst.limit : worst.error;
}

Change classify(Cell before, Cell after, double tolerance) {
  const auto grew = [&](double from, double to) { return to > from * (1 + tolerance); };
  if (fails(after) && !fails(before)) return Change::kNewFailure;
  if (!is_judged(after)) return is_judged(before) ? Change::kLost : Change::kNone;
  if (!is_judged(before)) return Change::kGained;
  if (fails(before) && !fails(after)) return Change::kFixed;
  if (fails(before)) {
    const bool worse = (after->lost_worker && !before->lost_worker) ||
                       grew(before->findings.failure_size(), after->findings.failure_size());
    return worse ? Change::kWorseFailure : Change::kNone;
  }
  if (!before->findings.worst || !after->findings.worst) return Change::kNone;
  const double old_error = error_of(*before->findings.worst);
  const double new_error = error_of(*after->findings.worst);
  if (grew(old_error, new_error)) return Change::kWorseAccuracy;
  return grew(new_error, old_error) ? Change::kBetterAccuracy : Change::kNone;
}

std::string describe_run(const RunRecord& run) {
  return text::printable_line(describe_device(run.device) + "; " + describe_settings(run));
}

}  // namespace

Changes changes_between(const RunRecord& before, const RunRecord& after, double tolerance) {
  std::map<Change, std::vector<std::string>> lines;
  std::size_t not_selected = 0;
  const std::set<std::string> unfinished(after.unfinished.begin(), after.unfinished.end());
  for (const auto& [name, cells] : align({&before, &after})) {
    if (cells[1] == nullptr && !unfinished.contains(name)) {
      ++not_selected;
      continue;
    }
    const std::string why =
        cells[1] == nullptr ? "it did not finish" : text::printable_line(summarise(*cells[1]));
    lines[classify(cells[0], cells[1], tolerance)].push_back(
        fmt::format("  {}: {} -> {}  ({})", name, describe_cell(cells[0]), describe_cell(cells[1]), why));
  }
  if (not_selected == before.cases.size()) throw cli::UsageError("the two runs have no case in common");
  const std::size_t unchanged = lines[Change::kNone].size();
  lines.erase(Change::kNone);

  Changes changes{fmt::format("old: {}\nnew: {}\n", describe_run(before), describe_run(after))};
  if (before.settings.seed != after.settings.seed || before.settings.tier != after.settings.tier) {
    changes.text += "The seeds or tiers differ, so errors may differ by chance.\n";
  }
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

std::string side_by_side(const std::vector<RunRecord>& runs, bool every_case) {
  std::string table;
  std::vector<const RunRecord*> columns;
  std::vector<std::vector<std::string>> rows{{"case"}};
  for (const RunRecord& run : runs) {
    columns.push_back(&run);
    rows.front().push_back(fmt::format("[{}]", columns.size()));
    table += fmt::format("{} {}: {}\n", rows.front().back(), describe_run(run), verdict(run));
  }
  const auto cases = align(columns);
  for (const auto& [name, cells] : cases) {
    if (!every_case && std::ranges::adjacent_find(cells, std::not_equal_to(), status_in) == cells.end())
      continue;
    std::ranges::transform(cells, std::back_inserter(rows.emplace_back(1, name)), describe_cell);
  }

  std::vector<std::size_t> widths(runs.size() + 1);
  for (const auto& row : rows) {
    for (std::size_t i = 0; i < row.size(); ++i) widths[i] = std::max(widths[i], row[i].size());
  }
  for (const auto& row : rows) {
    table += '\n';
    for (std::size_t i = 0; i + 1 < row.size(); ++i) table += fmt::format("{:<{}}  ", row[i], widths[i]);
    table += row.back();
  }
  return table + fmt::format("\n\n{} of {} shown\n", rows.size() - 1, text::count_of(cases.size(), "case"));
}

}  // namespace clproof
