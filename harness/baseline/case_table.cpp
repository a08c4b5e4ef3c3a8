#include "baseline/case_table.hpp"

#include <fmt/format.h>
#include <fmt/ranges.h>

#include <algorithm>
#include <regex>

#include "baseline/ceiling.hpp"
#include "cases/registry.hpp"
#include "text/strings.hpp"

namespace clproof {
namespace {

constexpr std::size_t kAbsent = std::string::npos;
constexpr std::size_t kLongestTitle = 100;

bool is_may_fail(const std::string& cell) {
  return text::equal_ignoring_case(cell, "MayFail");
}

// At most one number, and any names of flaws.
void read_excuses(const CsvRow& row, const std::string& cell, Expectation& expectation) {
  std::vector<std::string> others;
  for (const std::string& word : text::words_of(cell)) {
    const std::string lower = text::to_lower(word);
    if (std::ranges::count(flaws::kWithoutSize, lower) != 0 || lower == flaws::kHang) {
      expectation.flaws.insert(lower);
    } else {
      others.push_back(word);
    }
  }
  const std::string hint =
      fmt::format(", with or without some of {} and {}; notes have a column of their own",
                  fmt::join(flaws::kWithoutSize, ", "), flaws::kHang);
  expectation.values_only = true;
  expectation.ceiling = others.empty() ? 0 : read_ceiling(row, text::join(others, " "), hint);
}

}  // namespace

std::optional<CaseTable> CaseTable::from_header(const CsvRow& row) {
  const auto is_status = [](const std::string& cell) { return text::equal_ignoring_case(cell, "status"); };
  const auto status = std::ranges::find_if(row.cells, is_status);
  if (status == row.cells.end() || std::ranges::any_of(row.cells, is_case_name)) return std::nullopt;

  std::vector<bool> is_taken(std::max<std::size_t>(row.cells.size(), 4));
  const auto take = [&](std::size_t column) {
    if (is_taken[column]) return kAbsent;
    is_taken[column] = true;
    return column;
  };
  const auto titled = [&](const char* words) {
    const std::regex title(words, std::regex::icase);
    for (std::size_t k = 0; k < row.cells.size(); ++k) {
      if (!is_taken[k] && std::regex_search(row.cells[k].substr(0, kLongestTitle), title)) return take(k);
    }
    return kAbsent;
  };
  CaseTable table;
  table.status_ = take(status - row.cells.begin());
  table.ceiling_ = titled("ceiling");
  table.name_ = titled(R"(^(name|case|test|(test|case)[ _]?name|test[ _]?case)$)");
  table.suite_ = titled("^suite$");
  table.note_ = titled("note|comment|remark|reason|description");
  if (table.ceiling_ == kAbsent) table.ceiling_ = titled("max|ulp|limit|error");
  // A column with any other title is what it would be without a header.
  if (table.name_ == kAbsent) table.name_ = take(table.status_ == 0 ? 1 : 0);
  if (table.ceiling_ == kAbsent) table.ceiling_ = take(2);
  if (table.note_ == kAbsent) table.note_ = take(3);
  return table;
}

bool CaseTable::has_status(const CsvRow& row) {
  return is_may_fail(row.cell(1)) || parse_status(row.cell(1));
}

std::pair<std::string, Expectation> CaseTable::read(const CsvRow& row) const {
  const std::string name = row.cell(name_);
  if (!is_case_name(name)) {
    refuse(row,
           "'" + name + "' is not a case name (group.variant); the columns are name, status, ceiling, note");
  }
  const std::string word = row.cell(status_);
  const auto status = is_may_fail(word) ? Status::kExpectedFail : parse_status(word);
  if (!status) refuse(row, "'" + word + "' is not a status such as Fail, Crash, Timeout or MayFail");

  Expectation expectation{.status = *status, .may_pass = is_may_fail(word), .note = row.cell(note_)};
  if (!row.cell(ceiling_).empty()) read_excuses(row, row.cell(ceiling_), expectation);
  return {name, expectation};
}

}  // namespace clproof
