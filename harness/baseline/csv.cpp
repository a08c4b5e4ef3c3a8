#include "baseline/csv.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <functional>

#include "cli/program.hpp"
#include "text/escape.hpp"
#include "text/files.hpp"
#include "text/strings.hpp"

namespace clproof {
namespace {

constexpr std::size_t kLargestTableBytes = std::size_t{16} << 20;

// What a spreadsheet shows in place of a number, in any language: ####, #REF!, #WERT!, #N/A, #NOM ?.
bool is_spreadsheet_error(std::string_view word) {
  const auto is_lower = [](char letter) { return letter >= 'a' && letter <= 'z'; };
  return word.size() > 1 && word.front() == '#' && (word[1] < '0' || word[1] > '9') &&
         std::ranges::none_of(word, is_lower);
}

}  // namespace

void refuse(const CsvRow& row, const std::string& reason) {
  throw cli::UsageError(fmt::format("line {}: {}", row.line, reason));
}

CsvReader::CsvReader(std::string_view contents) : rest_(contents) {
  if (contents.find('\0') != std::string_view::npos)
    throw cli::UsageError("this is not UTF-8 text; save it as CSV in UTF-8");
  text::take_prefix(rest_, "\xEF\xBB\xBF");
}

std::optional<CsvRow> CsvReader::next() {
  while (!rest_.empty()) {
    CsvRow row = read_row();
    const std::string& first = row.cells.front();
    const bool is_alone =
        std::all_of(row.cells.begin() + 1, row.cells.end(), std::mem_fn(&std::string::empty));
    const bool is_blank = is_alone && (first.empty() || first.starts_with('#'));
    if (!is_blank && !starts_remark(first) && first != "sep=") return row;
  }
  return std::nullopt;
}

bool CsvReader::starts_remark(std::string_view first_cell) const {
  const bool is_error = is_spreadsheet_error(first_cell) && !first_cell.starts_with("# ");
  return first_cell.starts_with('#') && !(has_number_first_ && is_error);
}

CsvRow CsvReader::read_row() {
  CsvRow row{line_};
  std::string separators = separator_ ? std::string(1, *separator_) : ",;\t";
  while (true) {
    row.cells.emplace_back(text::trim(read_cell(separators, row.cells.empty())));
    if (rest_.empty() || take_line_end()) return row;
    row.separator = rest_.front();
    separators = row.separator;
    rest_.remove_prefix(1);
  }
}

std::string CsvReader::read_cell(std::string_view separators, bool is_first) {
  rest_.remove_prefix(std::min(rest_.find_first_not_of(' '), rest_.size()));
  const std::string ends = std::string(separators) + "\r\n";
  const bool is_remark = is_first && starts_remark(rest_.substr(0, rest_.find_first_of(ends)));
  std::string cell = text::take_prefix(rest_, "\"") ? read_quoted() : "";
  if (separator_ && !is_remark) return cell += take_until(ends);
  // As a comment, a broken formula would silently empty its cell.
  if (!is_first && cell.empty() && is_spreadsheet_error(rest_.substr(0, rest_.find_first_of(ends + " "))))
    return std::string(take_until(ends));
  cell += take_until(ends + "#");
  if (rest_.starts_with('#')) take_until("\r\n");
  return cell;
}

std::string CsvReader::read_quoted() {
  const std::size_t first_line = line_;
  std::string cell;
  while (!rest_.empty()) {
    if (text::take_prefix(rest_, "\"\"")) {
      cell += '"';
    } else if (text::take_prefix(rest_, "\"")) {
      return cell;
    } else if (take_line_end()) {
      cell += '\n';
    } else {
      cell += rest_.front();
      rest_.remove_prefix(1);
    }
  }
  refuse({first_line}, "a quote is never closed");
}

std::string_view CsvReader::take_until(std::string_view stops) {
  const std::string_view taken = rest_.substr(0, rest_.find_first_of(stops));
  rest_.remove_prefix(taken.size());
  return taken;
}

bool CsvReader::take_line_end() {
  const bool taken =
      text::take_prefix(rest_, "\r\n") || text::take_prefix(rest_, "\n") || text::take_prefix(rest_, "\r");
  line_ += taken ? 1 : 0;
  return taken;
}

std::string csv_line(const std::vector<std::string>& cells) {
  std::vector<std::string> written;
  for (const std::string& raw : cells) {
    const std::string cell = (raw.find_first_of("=+-@") == 0 ? " " : "") + text::printable_line(raw);
    const bool is_plain = cell.find_first_of(",;\"#") == std::string::npos && !cell.starts_with(' ');
    written.push_back(is_plain ? cell : '"' + text::join(text::split(cell, '"'), "\"\"") + '"');
  }
  return text::join(written, ",") + "\n";
}

std::string read_table(const std::filesystem::path& file) {
  try {
    return text::read_file(file, kLargestTableBytes);
  } catch (const std::runtime_error& error) {
    throw cli::UsageError(error.what());
  }
}

}  // namespace clproof
