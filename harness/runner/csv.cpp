#include "runner/csv.hpp"

#include <fmt/core.h>

#include <algorithm>

#include "cli/program.hpp"
#include "text/files.hpp"
#include "text/strings.hpp"

namespace clproof {
namespace {

constexpr std::size_t kLargestTableBytes = std::size_t{16} << 20;

class CsvReader {
 public:
  explicit CsvReader(std::string_view contents) : rest_(contents) { take("\xEF\xBB\xBF"); }

  bool at_end() const { return rest_.empty(); }

  CsvRow read_row() {
    CsvRow row{line_};
    std::string_view separators = ",;\t";
    while (true) {
      row.cells.emplace_back(text::trim(read_cell(separators)));
      if (at_end() || take_line_end()) return row;
      separators = rest_.substr(0, 1);
      row.separator = rest_.front();
      rest_.remove_prefix(1);
    }
  }

 private:
  bool take(std::string_view prefix) {
    if (!rest_.starts_with(prefix)) return false;
    rest_.remove_prefix(prefix.size());
    return true;
  }

  std::string_view take_until(std::string_view stops) {
    const std::string_view taken = rest_.substr(0, rest_.find_first_of(stops));
    rest_.remove_prefix(taken.size());
    return taken;
  }

  void skip_spaces() { rest_.remove_prefix(std::min(rest_.find_first_not_of(' '), rest_.size())); }

  bool take_line_end() {
    const bool taken = take("\r\n") || take("\n") || take("\r");
    line_ += taken ? 1 : 0;
    return taken;
  }

  std::string read_quoted() {
    const std::size_t first_line = line_;
    std::string cell;
    while (!at_end()) {
      if (take("\"\"")) {
        cell += '"';
      } else if (take("\"")) {
        return cell;
      } else if (take_line_end()) {
        cell += '\n';
      } else {
        cell += rest_.front();
        rest_.remove_prefix(1);
      }
    }
    throw cli::UsageError(fmt::format("line {}: a quote is never closed", first_line));
  }

  std::string read_cell(std::string_view separators) {
    skip_spaces();
    std::string cell = take("\"") ? read_quoted() : "";
    // As a comment, a broken formula would silently empty its cell.
    for (const char* error : {"#N/A", "#REF!", "#VALUE!", "#DIV/0!", "#NAME?", "#NUM!", "#NULL!"}) {
      if (take(error)) cell += error;
    }
    cell += take_until(std::string(separators) + "#\r\n");
    if (rest_.starts_with('#')) take_until("\r\n");
    return cell;
  }

  std::string_view rest_;
  std::size_t line_ = 1;
};

}  // namespace

std::vector<CsvRow> parse_csv(std::string_view contents) {
  if (contents.find('\0') != std::string_view::npos) {
    throw cli::UsageError("this is not UTF-8 text; save it as CSV in UTF-8");
  }
  std::vector<CsvRow> rows;
  for (CsvReader reader(contents); !reader.at_end();) {
    CsvRow row = reader.read_row();
    const bool blank = std::ranges::all_of(row.cells, &std::string::empty);
    const bool remark = row.cells.front().starts_with('#') || row.cells.front() == "sep=";
    if (!blank && !remark) rows.push_back(std::move(row));
  }
  return rows;
}

std::string read_table(const std::filesystem::path& file) {
  try {
    return text::read_file(file, kLargestTableBytes);
  } catch (const std::runtime_error& error) {
    throw cli::UsageError(error.what());
  }
}

}  // namespace clproof
