#include "baseline/fault_table.hpp"

#include <fmt/format.h>
#include <fmt/ranges.h>

#include <algorithm>
#include <array>
#include <stdexcept>

#include "baseline/ceiling.hpp"
#include "text/strings.hpp"

namespace clproof {
namespace {

constexpr std::array kColumns{"fault",     "severity", "rule",      "suite",   "devices",
                              "functions", "modes",    "overloads", "inputs",  "traits",
                              "flaws",     "ceiling",  "share",     "message", "note"};
constexpr std::size_t kLongestCell = 16384;
constexpr int kAnyExponent = 127;

std::map<std::string, std::string> read_inputs(const CsvRow& row, const std::string& cell) {
  std::map<std::string, std::string> inputs;
  for (const std::string& condition : text::words_of(text::to_lower(cell))) {
    const std::size_t equals = condition.find('=');
    const std::string name = condition.substr(0, equals);
    if (equals == std::string::npos || std::ranges::count(kQuantityNames, name) == 0) {
      refuse(row, fmt::format("'{}' is not a condition such as a=1..2, without blanks, on one of {}",
                              condition, fmt::join(kQuantityNames, ", ")));
    }
    if (!inputs.emplace(name, condition.substr(equals + 1)).second)
      refuse(row, "there are two conditions on " + name + "; join their values with |");
    try {
      parse_values(inputs[name], kAnyExponent);
    } catch (const std::invalid_argument& error) {
      refuse(row, error.what());
    }
  }
  return inputs;
}

std::vector<std::string> read_overloads(const std::string& cell) {
  std::vector<std::string> items;
  for (const std::string& item : text::split(cell, '|')) {
    // A label has blanks, and widths may be parted by them.
    if (item.find_first_not_of("0123456789 ") != std::string::npos) {
      items.emplace_back(text::trim(item));
    } else {
      std::ranges::move(text::words_of(item), std::back_inserter(items));
    }
  }
  return items;
}

void read_flaws(const CsvRow& row, const std::string& cell, const std::string& ceiling, Scope& scope) {
  const std::string hint = fmt::format("the flaws are {}", fmt::join(flaws::kAll, ", "));
  for (const std::string& word : text::words_of(text::to_lower(cell))) {
    if (std::ranges::count(flaws::kAll, word) == 0)
      refuse(row, fmt::format("'{}' is not a flaw; {}", word, hint));
    scope.flaws.insert(word);
  }
  if (scope.flaws.empty()) refuse(row, "the row names no flaw; " + hint);
  if (ceiling.empty() && scope.flaws.contains(flaws::kDistance))
    refuse(row, "the flaw 'distance' needs an error ceiling, or inf");
  if (!ceiling.empty()) scope.ceiling = read_ceiling(row, ceiling);
}

// A spreadsheet may save 25% as 0.25.
double read_share(const CsvRow& row, std::string cell) {
  const double whole = cell.ends_with('%') ? 100 : 1;
  std::ranges::replace(cell, ',', '.');
  const double share =
      text::parse_number<double>(text::trim(cell.substr(0, cell.find('%')))).value_or(0) / whole;
  if (!(share > 0 && share <= 1)) refuse(row, "the share '" + cell + "' is not a percentage such as 25%");
  return share;
}

}  // namespace

std::optional<FaultTable> FaultTable::from_header(const CsvRow& row) {
  FaultTable table;
  table.width_ = row.cells.size();
  std::vector<std::string>& others = table.unread_titles_;
  std::string doubled;
  for (std::size_t k = 0; k < row.cells.size(); ++k) {
    const std::string title = text::to_lower(row.cells[k]);
    if (std::ranges::count(kColumns, title) == 0) {
      if (!title.empty()) others.push_back(title);
    } else if (!table.columns_.emplace(title, k).second) {
      doubled = title;
    }
  }
  const auto has = [&](const char* column) { return table.columns_.contains(column); };
  if (!has("fault") || !(has("functions") || has("flaws"))) return std::nullopt;

  if (!doubled.empty()) refuse(row, "there are two columns '" + doubled + "'");
  // A column that went unread would widen every scope.
  for (const char* column : kColumns) {
    for (const std::string& title : has(column) ? std::vector<std::string>() : others) {
      if (title.size() > 3 && text::edit_distance(title.substr(0, 20), column) <= title.size() / 4)
        refuse(row, fmt::format("the column '{}' is unknown; did you mean '{}'?", title, column));
    }
  }
  for (const char* column : {"severity", "functions", "flaws"}) {
    if (!has(column)) refuse(row, fmt::format("a table of faults needs the column '{}'", column));
  }
  return table;
}

FaultRow FaultTable::read(const CsvRow& row) {
  const auto cell = [&](const char* column) {
    return columns_.contains(column) ? row.cell(columns_.at(column)) : "";
  };
  const bool ends_with_note = columns_.contains("note") && columns_.at("note") + 1 == width_;
  for (std::size_t k = 0; k < row.cells.size(); ++k) {
    if (row.cells[k].size() > kLongestCell) refuse(row, "a cell is longer than the limit of 16 KiB");
    if (k >= width_ && !row.cells[k].empty() && !ends_with_note)
      refuse(row, "the row has more cells than the header; put quotes around a cell with a separator in it");
  }

  // Further rows of a fault take what they leave out from its first one.
  if (!cell("fault").empty()) last_title_ = cell("fault");
  if (last_title_.empty()) refuse(row, "the fault has no title");
  const auto [first, is_first] = first_rows_.try_emplace(last_title_);
  if (is_first || !cell("severity").empty()) {
    const auto severity = parse_severity(cell("severity"));
    if (!severity) {
      refuse(row,
             fmt::format("'{}' is not a severity: {}", cell("severity"), fmt::join(kSeverityNames, ", ")));
    }
    if (is_first) first->second = {cell("suite"), {last_title_, *severity, cell("rule")}};
  }
  FaultRow read = first->second;
  read.line = row.line;
  if (!cell("suite").empty()) read.suite = cell("suite");
  read.devices = cell("devices");

  Scope& scope = read.fault.scope;
  scope = {.functions = text::words_of(cell("functions")),
           .modes = text::words_of(text::to_lower(cell("modes"))),
           .overloads = read_overloads(cell("overloads")),
           .inputs = read_inputs(row, cell("inputs")),
           .message = cell("message")};
  if (scope.functions.empty()) refuse(row, "the row names no function, such as sin.float or convert_*");
  for (const std::string& trait : text::words_of(cell("traits"))) scope.traits.insert(trait);
  if (!cell("share").empty()) scope.share = read_share(row, cell("share"));
  read_flaws(row, cell("flaws"), cell("ceiling"), scope);
  return read;
}

std::string fault_table_text(const std::vector<FaultRow>& rows) {
  std::string lines = csv_line({kColumns.begin(), kColumns.end()});
  const FaultRow* before = nullptr;
  for (const FaultRow& row : rows) {
    const auto& [title, severity, rule, scope] = row.fault;
    std::vector<std::string> inputs;
    for (const std::string_view name : kQuantityNames) {
      if (const auto found = scope.inputs.find(std::string(name)); found != scope.inputs.end())
        inputs.push_back(found->first + "=" + found->second);
    }
    std::vector<std::string> cells{title, std::string(severity_name(severity)), rule, row.suite};
    if (before != nullptr && before->fault.title == title && before->suite == row.suite) cells.assign(4, "");
    cells.insert(
        cells.end(),
        {row.devices, text::join(scope.functions, " "), text::join(scope.modes, " "),
         text::join(scope.overloads, "|"), text::join(inputs, " "),
         fmt::format("{}", fmt::join(scope.traits, " ")), fmt::format("{}", fmt::join(scope.flaws, " ")),
         scope.flaws.contains(flaws::kDistance) ? fmt::format("{:g}", scope.ceiling) : "",
         scope.share == 1 ? "" : fmt::format("{:g}%", 100 * scope.share), scope.message, ""});
    lines += csv_line(cells);
    before = &row;
  }
  return lines;
}

}  // namespace clproof
