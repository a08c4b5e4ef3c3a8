#include "report/console.hpp"

#include <fmt/core.h>
#include <sys/ioctl.h>
#include <unistd.h>

#include <cstdlib>
#include <iostream>

#include "report/describe.hpp"
#include "text/escape.hpp"
#include "text/strings.hpp"
#include "text/units.hpp"

namespace clproof {
namespace {

constexpr std::size_t kFailuresListed = 20;
constexpr auto kQuietLogInterval = std::chrono::seconds(60);
constexpr std::string_view kEraseLine = "\r\033[K";

std::string_view variable(const char* name) {
  const char* value = std::getenv(name);
  return value == nullptr ? "" : value;
}

std::size_t terminal_columns() {
  winsize size{};
  return ioctl(STDOUT_FILENO, TIOCGWINSZ, &size) == 0 && size.ws_col > 0 ? size.ws_col : 80;
}

}  // namespace

Console::Console()
    : is_terminal_(isatty(STDOUT_FILENO) != 0 && variable("TERM") != "dumb"),
      use_colour_(is_terminal_ && variable("NO_COLOR").empty()) {}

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
  write(std::cout,
        fmt::format("{} {}  {}  ({})", coloured(result.status), result.name,
                    text::printable_line(summarise(result)), text::format_duration(result.seconds)));
  const std::string details = explain(result);
  if (!details.empty() && result.status != Status::kExpectedFail) print(text::indent(details, "    "));
}

void Console::show_progress(double share, std::string_view running) {
  if (!is_terminal_ && Clock::now() - last_write_ < kQuietLogInterval) return;
  const double elapsed = std::chrono::duration<double>(Clock::now() - started_).count();
  std::string line = fmt::format("[{}/{}] {:.0f}%, {} failed", cases_done_, cases_, 100 * share, failures_);
  if (share > 0) line += fmt::format(", about {} left", text::format_duration(elapsed * (1 - share) / share));
  line += fmt::format(": {}", running);
  if (!is_terminal_) return print(line);
  std::cout << kEraseLine << line.substr(0, terminal_columns() - 1) << std::flush;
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
    if (outcome_of(result.status) != Outcome::kFailed || ++failures > kFailuresListed) continue;
    lines += fmt::format("\n{} {}", coloured(result.status), result.name);
  }
  if (failures > kFailuresListed) lines += fmt::format("\n... and {} more", failures - kFailuresListed);
  write(std::cout, fmt::format("{}\nVerdict of {} after {}: {}", lines, run.suite,
                               text::format_duration(run.seconds), verdict(run)));
}

void Console::print(std::string_view lines) {
  write(std::cout, text::printable(lines));
}

std::string Console::coloured(Status status) const {
  std::string name = fmt::format("{:<8}", status_name(status));
  if (!use_colour_) return name;
  constexpr std::array kColourOfOutcome{"32", "1;31", "33"};
  return fmt::format("\033[{}m{}\033[0m", kColourOfOutcome.at(static_cast<std::size_t>(outcome_of(status))),
                     name);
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
