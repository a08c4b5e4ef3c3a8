#pragma once

#include <filesystem>
#include <optional>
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

// Throws a cli::UsageError that names the row's line.
[[noreturn]] void refuse(const CsvRow& row, const std::string& reason);

// Cells are parted by the first of comma, semicolon and tab in their row, and may be quoted. A UTF-8 byte
// order mark, blank rows, comments from # on and Excel's sep= row are dropped. Throws a cli::UsageError with
// the line.
class CsvReader {
 public:
  explicit CsvReader(std::string_view contents);

  std::optional<CsvRow> next();

  // For a table with free text before its other cells, which a spreadsheet does not quote: from now on only
  // this separator parts cells, and only whole lines are comments.
  void expect_text(std::optional<char> separator) { separator_ = separator; }

  // For a table that begins with a column of numbers, where a spreadsheet's #### starts no comment.
  void expect_number_first(bool expects) { has_number_first_ = expects; }

 private:
  bool starts_remark(std::string_view first_cell) const;
  CsvRow read_row();
  std::string read_cell(std::string_view separators, bool is_first);
  std::string read_quoted();
  std::string_view take_until(std::string_view stops);
  bool take_line_end();

  std::string_view rest_;
  std::size_t line_ = 1;
  std::optional<char> separator_;
  bool has_number_first_ = false;
};

// One row, with its line end. No cell becomes a formula in a spreadsheet.
std::string csv_line(const std::vector<std::string>& cells);

// Refuses a file of more than 16 MiB.
std::string read_table(const std::filesystem::path& file);

}  // namespace clproof
