#pragma once

#include <cstddef>
#include <string>
#include <vector>

namespace clproof::text {

// Columns of plain text for a terminal. Cells are not escaped, and a byte counts as one character.
class Table {
 public:
  enum class Align { kLeft, kRight };

  struct Column {
    std::string heading;
    Align align = Align::kLeft;
    std::size_t width = 0;  // the least; it grows to fit the heading and the rows that are added
  };

  // `gap` is the number of spaces between two columns.
  explicit Table(std::vector<Column> columns, std::size_t gap = 2);

  void add_row(std::vector<std::string> cells);

  // The heading and the added rows.
  std::string text() const;

  // Single lines at the present widths, for a table that is printed while its rows are still being measured.
  std::string heading() const;
  std::string line(const std::vector<std::string>& cells) const;

 private:
  std::vector<Column> columns_;
  std::size_t gap_;
  std::vector<std::vector<std::string>> rows_;
};

}  // namespace clproof::text
