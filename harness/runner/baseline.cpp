#include "runner/baseline.hpp"

#include <fmt/format.h>

#include <algorithm>

#include "cases/registry.hpp"
#include "cli/program.hpp"
#include "runner/csv.hpp"
#include "text/strings.hpp"

namespace clproof {
namespace {

constexpr std::string_view kFormatVersion = "1";

[[noreturn]] void refuse(const CsvRow& row, const std::string& reason) {
  throw cli::UsageError(fmt::format("line {}: {}", row.line, reason));
}

bool is_header(const CsvRow& row) {
  return !is_case_name(row.cell(0)) && text::equal_ignoring_case(row.cell(1), "status");
}

bool is_version_row(const CsvRow& row) {
  if (!text::equal_ignoring_case(row.cell(0), "format_version")) return false;
  if (row.cell(1) != kFormatVersion)
    refuse(row, "format version '" + row.cell(1) + "' needs a newer clproof");
  return true;
}

double read_ceiling(const CsvRow& row, std::string number) {
  // Spreadsheets that write semicolons also write a thousand as 1.000.
  const std::size_t mark = number.find_first_of(row.separator == ';' ? ",." : ",");
  if (mark != std::string::npos) {
    if (number.size() == mark + 4 && !number.starts_with('0')) {
      refuse(row, "the error ceiling '" + number +
                      "' could be a fraction or thousands; write it as 1000 or 1.0000");
    }
    number[mark] = '.';
  }
  const double ceiling = text::parse_number<double>(number).value_or(-1);
  if (ceiling >= 0) return ceiling;
  refuse(row, fmt::format("the error ceiling '{}' is not a number such as 20 or 2.5, with or without some of "
                          "{} and {}; notes go in column 4",
                          row.cell(2), fmt::join(flaws::kWithoutSize, ", "), kHang));
}

// At most one number, and any names of flaws.
void read_excuses(const CsvRow& row, Expectation& expectation) {
  std::vector<std::string> others;
  for (const std::string& word : text::split(row.cell(2), ' ')) {
    const auto is_word = [&](std::string_view name) { return text::equal_ignoring_case(word, name); };
    if (const auto* flaw = std::ranges::find_if(flaws::kWithoutSize, is_word);
        flaw != flaws::kWithoutSize.end()) {
      expectation.flaws.emplace(*flaw);
    } else if (is_word(kHang)) {
      expectation.flaws.emplace(kHang);
    } else if (!word.empty()) {
      others.push_back(word);
    }
  }
  expectation.values_only = true;
  expectation.ceiling = others.empty() ? 0 : read_ceiling(row, text::join(others, " "));
}

}  // namespace

Baseline Baseline::parse(std::string_view contents) {
  Baseline baseline;
  for (const CsvRow& row : parse_csv(contents)) {
    if (is_header(row) || is_version_row(row)) continue;
    if (!is_case_name(row.cell(0))) {
      refuse(row, "'" + row.cell(0) +
                      "' is not a case name (group.variant); the columns are name, status, ceiling, note");
    }
    const bool may_pass = text::equal_ignoring_case(row.cell(1), "MayFail");
    const auto status = may_pass ? Status::kExpectedFail : parse_status(row.cell(1));
    if (!status) refuse(row, "'" + row.cell(1) + "' is not a status such as Fail, Crash, Timeout or MayFail");

    Expectation expectation{*status, may_pass};
    if (!row.cell(2).empty()) read_excuses(row, expectation);
    if (baseline.rows_.try_emplace(row.cell(0), expectation).first->second != expectation) {
      refuse(row, row.cell(0) + " has an earlier row that says something else");
    }
  }
  return baseline;
}

Baseline Baseline::read(const std::filesystem::path& file) {
  const std::string contents = read_table(file);
  try {
    return parse(contents);
  } catch (const cli::UsageError& error) {
    throw cli::UsageError(fmt::format("baseline {}: {}", file.string(), error.what()));
  }
}

std::optional<Expectation> Baseline::expectation_of(const std::string& name) const {
  const auto row = rows_.find(name);
  if (row == rows_.end()) return std::nullopt;
  const Status status = row->second.status;
  const bool fails = outcome_of(status) == Outcome::kFailed && status != Status::kUnexpectedPass;
  return fails || status == Status::kExpectedFail ? std::optional(row->second) : std::nullopt;
}

}  // namespace clproof
