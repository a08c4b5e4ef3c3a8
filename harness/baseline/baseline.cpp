#include "baseline/baseline.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <set>

#include "baseline/case_table.hpp"
#include "cli/program.hpp"
#include "text/strings.hpp"

namespace clproof {
namespace {

constexpr std::size_t kUnmatchedNamesShown = 10;
constexpr std::size_t kLongestNameCompared = 128;

bool is_version_row(const CsvRow& row) {
  if (!text::equal_ignoring_case(row.cell(0), "format_version")) return false;
  const int version = text::parse_number<int>(row.cell(1)).value_or(0);
  if (version < 1 || version > kBaselineFormatVersion)
    refuse(row, "format version '" + row.cell(1) + "' needs a newer clproof");
  return true;
}

bool is_of_suite(const auto& row, const std::string& suite) {
  return row.suite.empty() || suite.empty() || row.suite == suite;
}

// By line: a name, and the names that it could have been.
using Unmatched = std::multimap<std::size_t, std::pair<std::string, const std::set<std::string>*>>;

std::vector<std::string> describe(const Unmatched& unmatched, const std::string& suite) {
  std::vector<std::string> lines;
  for (const auto& [line, entry] : unmatched) {
    if (lines.size() == kUnmatchedNamesShown) {
      lines.push_back(fmt::format("and {} more names match no case", unmatched.size() - lines.size()));
      break;
    }
    const std::string name = entry.first.substr(0, kLongestNameCompared);
    const auto nearest = std::ranges::min_element(
        *entry.second, {}, [&](const std::string& other) { return text::edit_distance(name, other); });
    lines.push_back(fmt::format("line {}: '{}' matches no case of {} in any tier; the nearest is '{}'", line,
                                name, suite, nearest == entry.second->end() ? "" : *nearest));
  }
  return lines;
}

}  // namespace

Baseline Baseline::parse(std::string_view contents) {
  Baseline baseline;
  CsvReader reader(contents);
  std::optional<FaultTable> faults;
  CaseTable cases;
  bool has_begun = false;
  std::optional<CsvRow> title;  // it is one only if a header follows
  while (const auto row = reader.next()) {
    if (is_version_row(*row)) continue;
    const auto fault_header = FaultTable::from_header(*row);
    const auto case_header = fault_header ? std::nullopt : CaseTable::from_header(*row);
    if (fault_header || case_header) {
      faults = fault_header;
      if (faults && !faults->unread_titles().empty()) {
        baseline.remarks_.push_back(fmt::format("line {}: these columns set no condition: {:.200}", row->line,
                                                text::join(faults->unread_titles(), ", ")));
      }
      cases = case_header.value_or(CaseTable());
      reader.expect_text(faults || !cases.begins_with_name() ? std::optional(row->separator) : std::nullopt);
      reader.expect_number_first(cases.begins_with_ceiling() ||
                                 text::equal_ignoring_case(row->cell(0), "ceiling") ||
                                 text::equal_ignoring_case(row->cell(0), "share"));
      title.reset();
    } else if (!has_begun && !CaseTable::has_status(*row)) {
      title = title.value_or(*row);
      continue;
    } else if (faults) {
      baseline.faults_.push_back(faults->read(*row));
    } else {
      const auto [name, expectation] = cases.read(title.value_or(*row));
      baseline.add_case(name, {expectation, cases.suite_of(*row), row->line});
    }
    has_begun = true;
  }
  if (title) cases.read(*title);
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

Baseline Baseline::for_device(const std::string& name) && {
  std::erase_if(faults_, [&](const FaultRow& row) {
    const auto matches = [&](const std::string& pattern) {
      return text::matches_pattern(std::string(text::trim(pattern)), name);
    };
    return !row.devices.empty() && std::ranges::none_of(text::split(row.devices, '|'), matches);
  });
  return std::move(*this);
}

void Baseline::add_case(const std::string& name, const CaseRow& row) {
  Expectation earlier = cases_.try_emplace(name, row).first->second.expectation;
  earlier.note = row.expectation.note;
  if (earlier != row.expectation) refuse({row.line}, name + " has an earlier row that says something else");
}

std::vector<KnownFault> Baseline::faults_of(const std::string& suite, const std::string& name,
                                            const Topic& topic) const {
  std::vector<KnownFault> known;
  for (const FaultRow& row : faults_) {
    if (is_of_suite(row, suite) && row.fault.scope.applies_to(name, topic)) known.push_back(row.fault);
  }
  return known;
}

bool Baseline::names_function(const std::string& function) const {
  return std::ranges::any_of(faults_, [&](const FaultRow& row) {
    return Scope{.functions = row.fault.scope.functions}.applies_to(function, {});
  });
}

std::optional<Expectation> Baseline::expectation_of(const std::string& name) const {
  const auto row = cases_.find(name);
  if (row == cases_.end()) return std::nullopt;
  const Status status = row->second.expectation.status;
  // The results.csv of a run says this of a case that passed.
  if (status == Status::kUnexpectedPass) return Expectation{Status::kPass};
  if (status == Status::kSkip || status == Status::kMeasured) return std::nullopt;
  return row->second.expectation;
}

std::vector<std::string> Baseline::warnings(const std::string& suite, const Registry& registry) const {
  std::set<std::string> names;
  std::set<std::string> modes;
  for (const Case& test : registry.cases()) {
    names.insert(test.name);
    if (!test.topic.function.empty()) names.insert(test.topic.function);
    modes.insert(test.topic.mode);
  }
  Unmatched unmatched;
  for (const auto& [name, row] : cases_) {
    if (is_of_suite(row, suite) && !registry.has(name)) unmatched.insert({row.line, {name, &names}});
  }
  for (const FaultRow& row : faults_) {
    if (!is_of_suite(row, suite)) continue;
    for (const std::string& pattern : row.fault.scope.functions) {
      const auto matches = [&](const std::string& name) { return text::matches_pattern(pattern, name); };
      if (!names.contains(pattern) && std::ranges::none_of(names, matches))
        unmatched.insert({row.line, {pattern, &names}});
    }
    for (const std::string& mode : row.fault.scope.modes) {
      if (!modes.contains(mode)) unmatched.insert({row.line, {mode, &modes}});
    }
  }

  std::vector<std::string> lines = describe(unmatched, suite);
  lines.insert(lines.end(), remarks_.begin(), remarks_.end());
  return lines;
}

}  // namespace clproof
