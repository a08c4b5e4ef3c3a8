#include "cases/reproducer.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <system_error>

#include "os/environment.hpp"
#include "os/process.hpp"
#include "os/signals.hpp"
#include "text/files.hpp"
#include "text/strings.hpp"

namespace clproof {
namespace {

using End = ReproducerRun::End;

ReproducerRun outcome_of(const os::WatchedExit& run, double seconds) {
  if (!run.exit) return {End::kTimeRanOut, fmt::format("did not end in {:g} s", seconds), run.output};
  const auto [by_signal, number] = *run.exit;
  if (by_signal && os::comes_from_outside(number))
    return {End::kNotRun, "was ended from outside: " + os::signal_name(number)};
  if (by_signal) return {End::kOtherFailure, "failed with the signal " + os::signal_name(number), run.output};
  if (number == 0) return {End::kPassed, "passed, so it does not show the fault", run.output};
  return {number == 1 ? End::kWrongValue : End::kOtherFailure,
          fmt::format("failed with exit code {}", number), run.output};
}

}  // namespace

bool ReproducerRun::shows(std::string_view flaw) const {
  if (flaw == flaws::kHang) return end == End::kTimeRanOut;
  // A stray write ends the program as a wrong value does.
  if (flaw == flaws::kError && end == End::kWrongValue) return true;
  return end == (flaws::is_incident(flaw) ? End::kOtherFailure : End::kWrongValue);
}

ReproducerRun run_reproducer(const CaseContext& context, const std::string& source,
                             const std::vector<std::string>& arguments) try {
  const auto keep_alive = [&] { context.progress(1); };
  const text::TemporaryFolder folder;
  std::vector<std::string> command = text::words_of(os::variable("CC"));
  if (command.empty()) command = {"cc"};
  command.insert(command.end(), {folder.write("it.c", source), "-o", folder.file("it"), "-lOpenCL"});
  const os::WatchedExit built =
      os::execute_for({command}, std::max(context.timeout_seconds, 60.0), keep_alive);
  if (!built.exit || built.exit->code() != 0) {
    return {End::kNotRun, fmt::format("was not run, because {} did not build it: {}", command.front(),
                                      text::split(text::trim(built.output), '\n').front())};
  }
  command = {folder.file("it")};
  command.insert(command.end(), arguments.begin(), arguments.end());
  const double seconds = std::max(context.timeout_seconds / 10, std::min(context.timeout_seconds, 10.0));
  return outcome_of(os::execute_for({command}, seconds, keep_alive), seconds);
} catch (const std::runtime_error& error) {
  return {End::kNotRun, std::string("was not run: ") + error.what()};
}

bool is_reproducer(const std::string& suffix) {
  return suffix == "c" || suffix.ends_with(".c");
}

}  // namespace clproof
