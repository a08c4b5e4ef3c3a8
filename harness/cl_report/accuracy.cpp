#include "cl_report/accuracy.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <map>
#include <regex>

#include "baseline/csv.hpp"
#include "cases/sweep_words.hpp"
#include "cli/program.hpp"
#include "text/escape.hpp"
#include "text/strings.hpp"
#include "text/table.hpp"

namespace clproof {
namespace {

using Cells = std::vector<std::string>;

struct Worst {
  double error = -1;
  std::string input;
  bool is_exhaustive = false;
  bool fails = false;
  bool has_unsized = false;  // in a case without a limit, where that is no failure
};

// A NaN or a lost infinity has no size, so the largest error that has one is shown, and marked.
void take(Worst& worst, const CaseResult& result) {
  const Findings& findings = result.findings;
  const auto sized = findings.worst_by_flaw.find(std::string(flaws::kDistance));
  const Measurement& measured = sized == findings.worst_by_flaw.end() ? *findings.worst : sized->second;
  worst.fails = worst.fails || findings.failed();
  worst.is_exhaustive = worst.is_exhaustive ||
                        (findings.subject == kEveryInput && result.is_whole() && findings.faults.empty());
  worst.has_unsized = worst.has_unsized || std::ranges::count(findings.notes, kLeavesOutUnsized) != 0;
  if (measured.error <= worst.error || (measured.unit != "ulp" && measured.error != kUnbounded)) return;
  const std::size_t at = measured.where.find(kBeforeInput);
  worst.error = measured.error;
  worst.input = at == std::string::npos ? "" : text::words_of(measured.where.substr(at)).at(2);
}

// A failure in another unit takes the place of the worst error in ulps, and must not take its row away.
bool has_a_row(const CaseResult& result) {
  const Findings& findings = result.findings;
  return result.topic.mode == kPlainMode && !findings.error_by_exponent.empty() && findings.worst &&
         (findings.worst->unit == "ulp" || findings.failed());
}

std::string subject_of(const RunRecord& run, const CaseResult& result) {
  const std::string device =
      run.device.name + " (" + run.device.platform + " " + run.device.driver_version + ")";
  return text::printable_line(result.blame.includes_driver ? device : result.blame.other + " on " + device);
}

Cells cells_of(const Worst& worst, TableFormat format) {
  const bool is_csv = format == TableFormat::kCsv;
  if (worst.error < 0 && !worst.fails && is_csv) return Cells(5);
  const char* none = is_csv ? "" : "-";
  const std::string error = worst.error < 0 ? none : fmt::format("{:.{}g}", worst.error, is_csv ? 6 : 3);
  const std::string input = text::printable_line(worst.input);
  const auto word = [](bool holds) { return holds ? "yes" : "no"; };
  if (is_csv) return {error, input, word(worst.is_exhaustive), word(worst.fails), word(worst.has_unsized)};
  return {error + (worst.is_exhaustive ? " (all)" : "") + (worst.fails ? " (fails)" : "") +
              (worst.has_unsized ? " (non-finite)" : ""),
          input};
}

std::string markdown_line(const Cells& cells) {
  static const std::regex kMarkup(R"([\\|`*_<>\[\]&])");
  std::string line = "|";
  for (const std::string& cell : cells) line += " " + std::regex_replace(cell, kMarkup, R"(\$&)") + " |";
  return line + "\n";
}

std::string lay_out(const std::vector<Cells>& rows, TableFormat format) {
  std::string lines;
  if (format == TableFormat::kText) {
    std::vector<text::Table::Column> columns;
    for (const std::string& heading : rows.front()) columns.push_back({heading});
    text::Table table(columns);
    for (std::size_t k = 1; k < rows.size(); ++k) table.add_row(rows[k]);
    return table.text();
  }
  for (const Cells& row : rows) {
    lines += format == TableFormat::kCsv ? csv_line(row) : markdown_line(row);
    if (format == TableFormat::kMarkdown && &row == rows.data())
      lines += markdown_line(Cells(row.size(), "---"));
  }
  return lines;
}

}  // namespace

std::string accuracy_table(const std::vector<RunRecord>& runs, TableFormat format) {
  Cells subjects;
  std::map<std::string, std::map<std::string, Worst>> by_function;
  for (const RunRecord& run : runs) {
    for (const CaseResult& result : run.cases) {
      if (!has_a_row(result)) continue;
      const std::string subject = subject_of(run, result);
      if (std::ranges::count(subjects, subject) == 0) subjects.push_back(subject);
      take(by_function[text::printable_line(result.topic.function)][subject], result);
    }
  }
  if (subjects.empty()) throw cli::UsageError("these results have no errors in ulps");

  std::vector<Cells> rows{{"function"}};
  std::string legend;
  for (std::size_t k = 0; k < subjects.size(); ++k) {
    const std::string name = format == TableFormat::kCsv ? subjects[k] : std::to_string(k + 1);
    rows[0].insert(rows[0].end(), {name + ": ulp", name + ": input"});
    if (format == TableFormat::kCsv)
      rows[0].insert(rows[0].end(), {name + ": every input", name + ": fails", name + ": non-finite"});
    const std::string line = markdown_line({subjects[k]});
    legend +=
        name + ". " + (format == TableFormat::kText ? subjects[k] : line.substr(2, line.size() - 5)) + "\n";
  }
  for (auto& [function, worst] : by_function) {
    Cells& row = rows.emplace_back(Cells{function});
    for (const std::string& subject : subjects)
      std::ranges::move(cells_of(worst[subject], format), std::back_inserter(row));
  }
  return (format == TableFormat::kCsv ? "" : legend + "\n") + lay_out(rows, format);
}

}  // namespace clproof
