#include "cl_report/comparison.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <map>

#include "report/describe.hpp"
#include "text/escape.hpp"
#include "text/table.hpp"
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
  std::string legend;
  std::vector<const RunRecord*> compared;
  std::vector<text::Table::Column> columns{{"case"}};
  for (const RunRecord& run : runs) {
    compared.push_back(&run);
    columns.push_back({fmt::format("[{}]", compared.size())});
    legend += fmt::format("{} {}: {}\n", columns.back().heading, describe_run(run), verdict(run));
  }
  text::Table table(columns);
  std::size_t shown = 0;
  const auto cases = align(compared);
  for (const auto& [name, cells] : cases) {
    if (!every_case && std::ranges::adjacent_find(cells, std::not_equal_to(), status_in) == cells.end())
      continue;
    std::vector<std::string> row{name};
    std::ranges::transform(cells, std::back_inserter(row), describe_cell);
    table.add_row(std::move(row));
    ++shown;
  }
  return fmt::format("{}\n{}\n{} of {} shown\n", legend, table.text(), shown,
                     text::count_of(cases.size(), "case"));
}

}  // namespace clproof
