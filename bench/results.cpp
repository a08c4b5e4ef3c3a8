#include "results.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <array>
#include <cmath>

#include "text/escape.hpp"
#include "text/table.hpp"

namespace clproof::bench {
namespace {

const char* name_of(Outcome outcome) {
  constexpr std::array kNames{"timed", "inexact", "refused", "wrong", "failed"};
  return kNames.at(static_cast<std::size_t>(outcome));
}

double geometric_mean(const std::vector<double>& values) {
  double sum = 0;
  for (const double value : values) sum += std::log(value);
  return std::exp(sum / static_cast<double>(values.size()));
}

std::size_t own_column(const Results& results) {
  return std::ranges::find(results.libraries, "clproof") - results.libraries.begin();
}

std::string library_summary(const Results& results, std::size_t library) {
  const std::size_t own = own_column(results);
  std::vector<double> against_copy;
  std::vector<double> against_own;
  std::vector<double> planning;
  std::vector<double> cached;
  for (const Row& row : results.rows) {
    const Entry& entry = row.entries[library];
    if (!entry.has_times()) continue;
    against_copy.push_back(row.against_copy(library));
    planning.push_back(entry.plan_seconds);
    if (entry.cached_plan_seconds > 0) cached.push_back(entry.cached_plan_seconds);
    if (own != library && own < row.entries.size() && row.entries[own].has_times()) {
      against_own.push_back(row.against_copy(library) / row.against_copy(own));
    }
  }
  std::string line =
      fmt::format("{:<8} timed {} of {}", results.libraries[library], planning.size(), results.rows.size());
  if (planning.empty()) return line + "\n";
  line += fmt::format(": {:.3f} x copy", geometric_mean(against_copy));
  if (!against_own.empty()) line += fmt::format(", {:.3f} x clproof", geometric_mean(against_own));
  line += fmt::format("; plan and first execution {:.0f} ms", 1e3 * median_of(planning));
  if (!cached.empty()) line += fmt::format(", from the disk caches {:.1f} ms", 1e3 * median_of(cached));
  return line + "\n";
}

std::string worst_problem(const Results& results) {
  const std::size_t own = own_column(results);
  double worst = 0;
  std::string line;
  for (const Row& row : results.rows) {
    if (own == row.entries.size() || !row.entries[own].has_times()) continue;
    for (std::size_t peer = 0; peer < row.entries.size(); ++peer) {
      if (peer == own || !row.entries[peer].has_times()) continue;
      const double ratio = row.against_copy(own) / row.against_copy(peer);
      if (ratio <= worst) continue;
      worst = ratio;
      line = fmt::format("clproof's worst problem: {} takes {:.2f} x the time of {}\n", row.name, ratio,
                         results.libraries[peer]);
    }
  }
  return line;
}

text::Table table_of(const Results& results, std::size_t name_width) {
  using enum text::Table::Align;
  std::vector<text::Table::Column> columns{{"problem", kLeft, name_width}, {"copy (us)", kRight, 10}};
  for (const std::string& library : results.libraries) columns.push_back({library, kRight, 15});
  return text::Table(columns, 1);
}

std::string csv_field(const std::string& field) {
  std::string quoted = "\"";
  for (const char letter : text::printable_line(field)) quoted.append(letter == '"' ? 2 : 1, letter);
  return quoted + '"';
}

}  // namespace

std::string table_heading(const Results& results, std::size_t name_width) {
  return text::printable_line(results.device) +
         "\nTime over the copy kernel's, and the spread of the samples. ~ marks an error beyond the suites' "
         "limit.\n\n" +
         table_of(results, name_width).heading();
}

std::string table_row(const Results& results, const Row& row, std::size_t name_width) {
  std::vector<std::string> cells{row.name, fmt::format("{:.1f}", 1e6 * row.copy.median)};
  std::string notes;
  for (std::size_t library = 0; library < row.entries.size(); ++library) {
    const Entry& entry = row.entries[library];
    const char* mark = entry.outcome == Outcome::kInexact ? "~" : "";
    cells.push_back(entry.has_times() ? fmt::format("{}{:.3f} {:>4.0f}%", mark, row.against_copy(library),
                                                    100 * entry.times.spread())
                                      : name_of(entry.outcome));
    if (!entry.has_times() && !entry.note.empty()) {
      notes += fmt::format("  {}: {}\n", results.libraries[library], text::printable(entry.note));
    }
  }
  return table_of(results, name_width).line(cells) + notes;
}

std::string summary(const Results& results) {
  std::string lines = "\nGeometric means of the times, and medians of the planning times:\n";
  for (std::size_t library = 0; library < results.libraries.size(); ++library)
    lines += library_summary(results, library);
  return lines + worst_problem(results);
}

std::string to_csv(const Results& results) {
  std::string csv =
      "problem,bytes,library,outcome,over_copy,median_us,least_us,most_us,copy_us,error_over_limit,plan_ms,"
      "cached_plan_ms,note\n";
  for (const Row& row : results.rows) {
    for (std::size_t library = 0; library < row.entries.size(); ++library) {
      const Entry& entry = row.entries[library];
      std::string figures = ",,,,,,";
      if (entry.has_times()) {
        figures = fmt::format("{:.3f},{:.2f},{:.2f},{:.2f},{:.2f},{:.2f},{:.1f}", row.against_copy(library),
                              1e6 * entry.times.median, 1e6 * entry.times.least, 1e6 * entry.times.most,
                              1e6 * row.copy.median, entry.error_share, 1e3 * entry.plan_seconds);
      }
      csv += fmt::format(
          "{},{},{},{},{},{},{}\n", csv_field(row.name), row.bytes, results.libraries[library],
          name_of(entry.outcome), figures,
          entry.cached_plan_seconds > 0 ? fmt::format("{:.1f}", 1e3 * entry.cached_plan_seconds) : "",
          entry.note.empty() ? "" : csv_field(entry.note));
    }
  }
  return csv;
}

}  // namespace clproof::bench
