#include "driver/joined_run.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <iostream>
#include <map>
#include <utility>

#include "cli/program.hpp"
#include "os/environment.hpp"
#include "os/signals.hpp"
#include "report/describe.hpp"
#include "report/merge.hpp"
#include "report/result_files.hpp"
#include "runner/results_folder.hpp"
#include "text/escape.hpp"
#include "text/strings.hpp"
#include "text/units.hpp"

namespace clproof::driver {
namespace {

namespace fs = std::filesystem;

using WriteTimes = std::map<fs::path, fs::file_time_type>;

// Of the results.json in a suite's folder, and in its folders for single devices.
WriteTimes result_files_in(const fs::path& folder) {
  WriteTimes files;
  std::error_code absent;
  std::vector<fs::path> folders{folder};
  for (const auto& entry : fs::directory_iterator(folder, absent)) folders.push_back(entry.path());
  for (const fs::path& each : folders) {
    const auto written = fs::last_write_time(each / kJsonName, absent);
    if (!absent) files[each / kJsonName] = written;
  }
  return files;
}

// None if one of them cannot be read, since the others must not pass for all.
std::vector<StoredRun> runs_written_since(const WriteTimes& before, const fs::path& folder) try {
  std::vector<StoredRun> runs;
  for (const auto& [file, written] : result_files_in(folder)) {
    if (!before.contains(file) || before.at(file) != written)
      std::ranges::move(load_runs(file), std::back_inserter(runs));
  }
  return runs;
} catch (const cli::UsageError& error) {
  std::cerr << text::printable(error.what()) << '\n';
  return {};
}

}  // namespace

JoinedRun::JoinedRun(const Arguments& arguments, Words suites)
    : arguments_(arguments),
      suites_to_clear_(std::move(suites)),
      exit_code_(arguments.only_lists ? cli::kExitSuccess : cli::kExitAllSkipped) {}

os::Command JoinedRun::command_for(const Invocation& invocation) const {
  const std::string& suite = invocation.suite;
  Words words{os::program_folder() / suite, "--baseline", "auto", "--results", arguments_.results / suite};
  words.insert(words.end(), arguments_.options.begin(), arguments_.options.end());
  words.insert(words.end(), invocation.names.begin(), invocation.names.end());
  if (!arguments_.junit.empty())
    words.insert(words.end(), {"--gtest_output", file_for_suite(arguments_.junit, suite)});
  return {words,
          {{kSuitesVariable, text::join(suites_to_clear_, " ")},
           {kKhronosResultsVariable, file_for_suite(os::variable(kKhronosResultsVariable), suite)}}};
}

bool JoinedRun::add(const Invocation& invocation) {
  if (!invocation.refusal.empty()) {
    verdicts_.push_back(invocation.refusal + "; left out");
    return true;
  }
  const fs::path folder = arguments_.results / invocation.suite;
  const WriteTimes before = result_files_in(folder);
  const os::Exit exit = os::execute(command_for(invocation));
  // The first suite has moved the earlier results of all aside, once it knew that the command line is good.
  suites_to_clear_.clear();
  if (exit.code() == cli::kExitUsage || exit.code() > 128) {
    exit_code_ = exit.code();
    has_crashed_ = exit.by_signal && !os::comes_from_outside(exit.number);
    return false;
  }
  if (arguments_.only_lists) return true;
  std::cout << std::endl;
  take_results(invocation.suite, exit, runs_written_since(before, folder));
  return true;
}

void JoinedRun::take_results(const std::string& suite, const os::Exit& exit, std::vector<StoredRun> runs) {
  if (exit.code() != cli::kExitAllSkipped && exit_code_ != cli::kExitFailure)
    exit_code_ = exit.code() == cli::kExitSuccess ? cli::kExitSuccess : cli::kExitFailure;
  for (StoredRun& stored : runs) {
    const fs::path place = stored.file.parent_path().lexically_relative(arguments_.results);
    verdicts_.push_back(place.string() + ": " + verdict(stored.run));
    runs_.push_back(std::move(stored));
  }
  if (!runs.empty()) return;

  verdicts_.push_back(fmt::format("{}: no results (exit code {})", suite, exit.code()));
  is_whole_ = false;
  exit_code_ = cli::kExitFailure;
  // It may not have got as far as moving the earlier joined files aside.
  if (!fs::exists(arguments_.results / kJournalName)) remove_result_files({arguments_.results});
}

// The verdict does not depend on these files.
bool JoinedRun::write_joined_files() const try {
  // A journal at the top means that the files there are those of a suite that was run by itself.
  if (!is_whole_ || arguments_.keeps_results_apart || fs::exists(arguments_.results / kJournalName))
    return false;
  write_result_files({arguments_.results}, merge_runs(runs_).suites);
  return true;
} catch (const std::runtime_error& error) {
  std::cerr << "The results could not be joined: " << text::printable(error.what()) << '\n';
  return false;
}

std::string JoinedRun::verdict_words() const {
  if (exit_code_ == cli::kExitFailure) return "FAIL";
  if (exit_code_ == cli::kExitAllSkipped) return "every case was skipped";
  std::size_t known = 0;
  for (const StoredRun& stored : runs_)
    known += std::ranges::count(faults_of(stored.run), true, &Fault::is_known);
  return known == 0 ? "PASS" : "PASS with " + text::count_of(known, "known driver fault");
}

StatusCounts JoinedRun::counts() const {
  StatusCounts counts;
  for (const StoredRun& stored : runs_) {
    for (const CaseResult& result : stored.run.cases) counts.add(result.status);
  }
  return counts;
}

void JoinedRun::conclude() const {
  const std::string report = write_joined_files() ? "; report.html there shows them" : "";
  std::cout << text::printable(fmt::format("{}\nThe results are in {}{}\nVerdict: {}\n{}\n",
                                           text::join(verdicts_, "\n"), arguments_.results.string(), report,
                                           verdict_words(), counts().totals_line()));
}

bool JoinedRun::found_failure() const {
  return has_crashed_ || counts().of(Outcome::kFailed) != 0;
}

}  // namespace clproof::driver
