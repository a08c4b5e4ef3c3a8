#include "report/console.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <iostream>
#include <map>

#include "os/environment.hpp"
#include "os/streams.hpp"
#include "report/describe.hpp"
#include "report/fault_text.hpp"
#include "text/escape.hpp"
#include "text/strings.hpp"
#include "text/units.hpp"

namespace clproof {
namespace {

constexpr std::size_t kFailuresListed = 20;
constexpr std::size_t kReasonsListed = 6;
constexpr auto kQuietLogInterval = std::chrono::seconds(60);
constexpr std::string_view kEraseLine = "\r\033[K";

}  // namespace

Console::Console(bool is_verbose)
    : is_verbose_(is_verbose),
      is_terminal_(os::output_is_terminal() && os::variable("TERM") != "dumb"),
      use_colour_(is_terminal_ && os::variable("NO_COLOR").empty()) {}

Console::~Console() {
  erase_progress();
}

void Console::begin(const RunRecord& run, std::size_t cases) {
  cases_ = cases;
  cases_done_ = 0;
  failures_ = 0;
  started_ = Clock::now();
  const std::string plan = text::count_of(cases, "case") + ", " + describe_settings(run);
  print(fmt::format("{} on {}: {}\n{}", run.suite, run.device.selector,
                    text::printable_line(describe_device(run.device)), text::printable_line(plan)));
}

void Console::show(const CaseResult& result) {
  const bool failed = outcome_of(result.status) == Outcome::kFailed;
  ++cases_done_;
  failures_ += failed ? 1 : 0;
  if (failed) last_failure_ = result.name;
  if (!is_verbose_) return;
  write(std::cout, case_line(result));
  const std::string details = explain(result);
  if (!details.empty() && result.status != Status::kExpectedFail) print(text::indent(details, "    "));
}

void Console::show_progress(double share, std::string_view running) {
  if (!is_terminal_ && Clock::now() - last_write_ < kQuietLogInterval) return;
  const double elapsed = std::chrono::duration<double>(Clock::now() - started_).count();
  std::string line = fmt::format("[{}/{}] {:.0f}%, {} failed", cases_done_, cases_, 100 * share, failures_);
  if (failures_ != 0) line += fmt::format(" (last {})", last_failure_);
  if (share > 0) line += fmt::format(", about {} left", text::format_duration(elapsed * (1 - share) / share));
  line += fmt::format(": {}", running);
  if (!is_terminal_) return print(line);
  std::cout << kEraseLine << line.substr(0, os::terminal_columns() - 1) << std::flush;
  progress_is_shown_ = true;
}

void Console::show_driver_output(std::string_view name, std::string_view output) {
  if (text::trim(output).empty()) return;
  write(std::cerr, text::printable(text::indent(text::trim(output), fmt::format("[{}] ", name))));
}

void Console::end(const RunRecord& run) {
  std::string lines;
  std::size_t failures = 0;
  for (const auto& result : run.cases) {
    if (outcome_of(result.status) == Outcome::kFailed && ++failures <= kFailuresListed)
      lines += "\n" + case_line(result);
  }
  if (failures > kFailuresListed) lines += fmt::format("\n... and {} more", failures - kFailuresListed);
  if (!is_verbose_) lines += unjudged_lines(run);
  const std::string words = use_colour_ ? in_colour(verdict(run), colour_of(run)) : verdict(run);
  write(std::cout, fmt::format("{}{}\nVerdict of {} after {}: {}", faults_text(run, use_colour_), lines,
                               run.suite, text::format_duration(run.seconds), words));
}

void Console::print(std::string_view lines) {
  write(std::cout, text::printable(lines));
}

std::string Console::coloured(Status status) const {
  std::string name = fmt::format("{:<8}", status_name(status));
  return use_colour_ ? in_colour(name, outcome_of(status)) : name;
}

std::string Console::case_line(const CaseResult& result) const {
  return fmt::format("{} {}  {}  ({})", coloured(result.status), result.name,
                     text::printable_line(summarise(result)), text::format_duration(result.seconds));
}

// A line for each of the commonest reasons to skip, and the figures of a few cases that only measure.
std::string Console::unjudged_lines(const RunRecord& run) const {
  std::map<std::string, std::vector<const CaseResult*>> by_reason;
  std::string lines;
  const bool lists_measured = run.counts().of(Status::kMeasured) <= kReasonsListed;
  for (const auto& result : run.cases) {
    if (result.status == Status::kSkip) by_reason[result.findings.skip_reason].push_back(&result);
    if (result.status == Status::kMeasured && lists_measured) lines += "\n" + case_line(result);
  }
  std::vector<std::vector<const CaseResult*>> groups;
  groups.reserve(by_reason.size());
  for (auto& [reason, skipped] : by_reason) groups.push_back(std::move(skipped));
  std::ranges::stable_sort(groups, std::greater(), &std::vector<const CaseResult*>::size);
  groups.resize(std::min(groups.size(), kReasonsListed));
  for (const auto& skipped : groups) {
    const std::string others = skipped.size() == 1 ? "" : fmt::format(" and {} more", skipped.size() - 1);
    lines += fmt::format("\n{} {}{}  {}", coloured(Status::kSkip), skipped.front()->name, others,
                         text::printable_line(skipped.front()->findings.skip_reason));
  }
  return lines;
}

void Console::write(std::ostream& stream, std::string_view escaped_lines) {
  erase_progress();
  stream << escaped_lines << std::endl;
  last_write_ = Clock::now();
}

void Console::erase_progress() {
  if (progress_is_shown_) std::cout << kEraseLine << std::flush;
  progress_is_shown_ = false;
}

}  // namespace clproof
