#include "text/table.hpp"

#include <algorithm>
#include <utility>

namespace clproof::text {

Table::Table(std::vector<Column> columns, std::size_t gap) : columns_(std::move(columns)), gap_(gap) {
  for (Column& column : columns_) column.width = std::max(column.width, column.heading.size());
}

void Table::add_row(std::vector<std::string> cells) {
  for (std::size_t i = 0; i < cells.size(); ++i)
    columns_.at(i).width = std::max(columns_.at(i).width, cells[i].size());
  rows_.push_back(std::move(cells));
}

std::string Table::text() const {
  std::string lines = heading();
  for (const auto& row : rows_) lines += line(row);
  return lines;
}

std::string Table::heading() const {
  std::vector<std::string> cells(columns_.size());
  std::ranges::transform(columns_, cells.begin(), &Column::heading);
  return line(cells);
}

std::string Table::line(const std::vector<std::string>& cells) const {
  std::string laid_out;
  for (std::size_t i = 0; i < cells.size(); ++i) {
    const Column& column = columns_.at(i);
    const std::size_t padding = column.width - std::min(column.width, cells[i].size());
    if (column.align == Align::kRight) laid_out.append(padding, ' ');
    laid_out += cells[i];
    if (i + 1 < cells.size()) laid_out.append(gap_ + (column.align == Align::kLeft ? padding : 0), ' ');
  }
  return laid_out + "\n";
}

}  // namespace clproof::text
