#pragma once

#include <filesystem>
#include <string>
#include <string_view>
#include <vector>

// Small tables that people edit by hand and in spreadsheets.
namespace clproof {

struct CsvRow {
  std::size_t line = 0;            // from 1
  std::vector<std::string> cells;  // trimmed
  char separator = ',';

  // Empty beyond the last one.
  std::string cell(std::size_t index) const { return index < cells.size() ? cells[index] : std::string(); }
};

// Cells are parted by the first of comma, semicolon and tab in their row, and may be quoted. A UTF-8 byte
// order mark, blank rows, comments from # on and Excel's sep= row are dropped. Throws a cli::UsageError with
// the line.
std::vector<CsvRow> parse_csv(std::string_view contents);

// Refuses a file of more than 16 MiB.
std::string read_table(const std::filesystem::path& file);

}  // namespace clproof
