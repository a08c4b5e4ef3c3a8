#include "report/fault_text.hpp"

#include <fmt/format.h>
#include <fmt/ranges.h>

#include <algorithm>

#include "report/describe.hpp"
#include "text/escape.hpp"
#include "text/strings.hpp"

namespace clproof {
namespace {

constexpr std::size_t kCasesNamed = 4;
constexpr std::size_t kFaultsUnderHeading = 40;
constexpr std::size_t kLinesOfExample = 16;

std::string case_list(const std::vector<std::string>& names) {
  if (names.size() <= kCasesNamed + 1) return text::join(names, ", ");
  return fmt::format("{} and {} more", fmt::join(names.begin(), names.begin() + kCasesNamed, ", "),
                     names.size() - kCasesNamed);
}

// A build log can have thousands of lines.
std::string first_lines(const std::string& lines) {
  std::vector<std::string> each = text::split(text::trim(lines), '\n');
  if (each.size() <= kLinesOfExample) return text::join(each, "\n");
  each.resize(kLinesOfExample);
  return text::join(each, "\n") + "\n... (--verbose shows all)";
}

template <class Belongs>
std::string section(const std::vector<Fault>& faults, const std::string& heading, Belongs belongs) {
  std::string lines;
  std::size_t count = 0;
  for (const Fault& fault : faults) {
    if (belongs(fault) && ++count <= kFaultsUnderHeading) lines += fault_text(fault) + "\n";
  }
  if (count > kFaultsUnderHeading)
    lines += fmt::format("... and {} more, in the result files\n", count - kFaultsUnderHeading);
  return count == 0 ? "" : fmt::format("\n{} ({}):\n{}", heading, count, lines);
}

}  // namespace

std::string fault_text(const Fault& fault) {
  const auto& [result, evidence] = fault.sightings.front();
  std::string lines;
  if (fault.is_new()) {
    const Evidence::Origin origin =
        evidence->origin.value_or(Evidence::Origin{result->findings.subject, "c"});
    if (!origin.subject.empty()) lines += origin.subject + "\n";
    lines += first_lines(explain(*evidence));
    if (evidence->example.rule.empty() && !fault.rule.empty()) lines += "\n  rule     " + fault.rule;
    lines += "\ncases: " + case_list(fault.cases());
    if (result->findings.reproducer_runs.contains(origin.reproducer))
      lines += "\n" + describe_reproducer(*result, origin.reproducer);
    if (!fault.rerun().empty()) lines += "\nrerun: " + fault.rerun();
  } else {
    lines = fmt::format("{}\n{}cases: {}", text::printable_line(summarise(*evidence)),
                        fault.rule.empty() ? "" : "rule: " + fault.rule + "\n", case_list(fault.cases()));
  }
  return fmt::format("[{}] {}\n{}", severity_name(fault.severity), text::printable_line(fault.title),
                     text::printable(text::indent(lines, "    ")));
}

std::string faults_text(const RunRecord& run, bool use_colour) {
  const std::vector<Fault> faults = faults_of(run);
  const auto heading = [&](const char* words, Outcome colour) {
    return use_colour ? in_colour(words, colour) : words;
  };
  std::string lines =
      section(faults, heading(run.baseline.empty() ? "Faults" : "New faults", Outcome::kFailed),
              [](const Fault& fault) { return fault.is_new(); }) +
      section(faults, heading("Known faults", Outcome::kSkipped),
              [](const Fault& fault) { return fault.is_known; }) +
      section(faults, "Advisories, which fail nothing",
              [](const Fault& fault) { return !fault.is_known && !fault.is_new(); });
  const std::vector<std::string> not_seen = known_faults_not_seen(run);
  if (!not_seen.empty()) lines += fmt::format("\nKnown faults that did not show ({}):\n", not_seen.size());
  for (const std::string& title : not_seen) lines += "    " + text::printable_line(title) + "\n";
  return lines;
}

Outcome colour_of(const RunRecord& run) {
  const StatusCounts counts = run.counts();
  if (counts.of(Outcome::kFailed) != 0 || !run.unfinished.empty()) return Outcome::kFailed;
  const bool is_well = counts.of(Status::kPass) != 0 && counts.of(Status::kExpectedFail) == 0;
  return is_well ? Outcome::kPassed : Outcome::kSkipped;
}

std::string in_colour(std::string_view text, Outcome colour) {
  constexpr std::array kCodes{"32", "1;31", "33"};
  return fmt::format("\033[{}m{}\033[0m", kCodes.at(static_cast<std::size_t>(colour)), text);
}

}  // namespace clproof
