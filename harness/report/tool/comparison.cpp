#include "report/tool/comparison.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <map>

#include "report/describe.hpp"
#include "text/escape.hpp"
#include "text/units.hpp"

namespace clproof {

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

std::string describe_run(const RunRecord& run) {
  return text::printable_line(describe_device(run.device) + "; " + describe_settings(run));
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
