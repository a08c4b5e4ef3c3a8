#include <fmt/format.h>

#include <algorithm>
#include <iostream>
#include <map>

#include "cl_report/accuracy.hpp"
#include "cl_report/changes.hpp"
#include "cl_report/comparison.hpp"
#include "cl_report/draft_file.hpp"
#include "cli/command_line.hpp"
#include "report/describe.hpp"
#include "report/fault_text.hpp"
#include "report/merge.hpp"
#include "report/result_files.hpp"
#include "text/escape.hpp"
#include "text/files.hpp"
#include "text/strings.hpp"

namespace clproof {
namespace {

namespace fs = std::filesystem;

constexpr const char* kFooter = R"(Commands:
  merge DIR... --results DIR   join shards and suites, and name what is missing or doubled
  diff OLD NEW                 list new faults, fixes and changes in accuracy
  compare DIR...               put devices or runs side by side
  baseline DIR...              write a baseline that excuses the faults of these runs, and no others
  accuracy DIR...              list the largest error of each function, with devices side by side

A DIR is a results folder, or a folder with results folders below it.

Examples:
  cl_report merge shards/* --results all
  cl_report diff last_night today
  cl_report compare nvidia intel pocl --all
  cl_report baseline seed1 seed2 --output known.csv

Exit code: 0 nothing unexpected; 1 a failed, missing or doubled case (merge) or a regression (diff);
2 bad usage or unreadable results; 77 every case was skipped (merge).)";

struct Request {
  std::vector<std::string> places;
  std::string results;
  std::string output;
  std::vector<std::string> suites;
  double tolerance = 0.05;
  bool every_case = false;
  TableFormat format = TableFormat::kText;
};

int merge(const Request& request) {
  if (request.places.empty() || request.results.empty())
    throw cli::UsageError("merge needs DIR... --results DIR");
  const os::Descriptor lock = lock_results_folder(request.results);
  if (fs::exists(fs::path(request.results) / kJournalName)) {
    throw cli::UsageError("'" + request.results + "' holds a run's own results, which a merge would replace");
  }
  std::vector<StoredRun> pieces;
  for (const auto& place : request.places) {
    // With `out/*` a second merge also names the first one's output.
    std::error_code absent;
    if (request.places.size() > 1 && fs::equivalent(place, request.results, absent)) continue;
    std::ranges::move(load_runs(place, request.results), std::back_inserter(pieces));
  }
  if (pieces.empty()) throw cli::UsageError("there is nothing to merge but the output folder");
  Merged merged = merge_runs(pieces);
  const std::size_t gaps_in_suites = merged.gaps.size();
  for (const std::string& suite : request.suites) {
    if (std::ranges::count(merged.suites, suite, &RunRecord::suite) == 0)
      merged.gaps.push_back("missing: every shard of " + suite + ", so no result files are written");
  }
  // The files could not show that a whole suite is missing.
  if (merged.gaps.size() == gaps_in_suites) {
    write_result_files({request.results}, merged.suites);
  } else {
    remove_result_files({request.results});
  }

  if (const std::string faults = faults_text(join_suites(merged.suites), false); !faults.empty())
    std::cout << faults.substr(1) << '\n';
  for (const auto& gap : merged.gaps) std::cout << text::printable_line(gap) << '\n';
  for (const auto& run : merged.suites)
    std::cout << text::printable_line(run.suite) << ": " << verdict(run) << '\n';
  const StatusCounts counts = join_suites(merged.suites).counts();
  std::cout << counts.closing_lines() << '\n';
  return merged.gaps.empty() ? counts.exit_code() : cli::kExitFailure;
}

RunRecord as_one_run(const std::vector<StoredRun>& pieces) {
  return pieces.size() == 1 ? pieces.front().run : join_suites(merge_runs(pieces).suites);
}

bool are_the_same_shard(const std::vector<StoredRun>& first, const std::vector<StoredRun>& second) {
  const RunRecord& one = first.front().run;
  const RunRecord& other = second.front().run;
  return first.size() == 1 && second.size() == 1 && one.suite == other.suite && one.shard == other.shard;
}

// The cases of a suite or a shard that left no results count as unfinished.
std::pair<RunRecord, RunRecord> runs_to_compare(const std::vector<StoredRun>& old_pieces,
                                                const std::vector<StoredRun>& new_pieces) {
  if (are_the_same_shard(old_pieces, new_pieces)) return {old_pieces.front().run, new_pieces.front().run};
  const auto old_suites = merge_runs(old_pieces).suites;
  const auto new_suites = merge_runs(new_pieces).suites;
  RunRecord after = join_suites(new_suites);
  for (const RunRecord& run : old_suites) {
    if (std::ranges::count(new_suites, run.suite, &RunRecord::suite) != 0) continue;
    std::ranges::transform(run.cases, std::back_inserter(after.unfinished), &CaseResult::name);
  }
  return {join_suites(old_suites), after};
}

int diff(const Request& request) {
  if (request.places.size() != 2)
    throw cli::UsageError("diff needs OLD and NEW; compare takes any number of runs");
  const auto [before, after] = runs_to_compare(load_runs(request.places[0]), load_runs(request.places[1]));
  const Changes changes = changes_between(before, after, request.tolerance);
  std::cout << changes.text;
  return changes.regressions == 0 ? cli::kExitSuccess : cli::kExitFailure;
}

int compare(const Request& request) {
  if (request.places.empty()) throw cli::UsageError("compare needs DIR...");
  std::vector<RunRecord> columns;
  for (const auto& place : request.places) {
    std::map<std::string, std::vector<StoredRun>> by_device;
    for (auto& piece : load_runs(place)) {
      // Shards of one run may have had any of several equal devices; --all-devices tells those apart.
      const std::string selector = piece.run.shard.count == 1 ? piece.run.device.selector : "";
      by_device[selector + describe_device(piece.run.device)].push_back(std::move(piece));
    }
    for (const auto& [device, pieces] : by_device) columns.push_back(as_one_run(pieces));
  }
  std::cout << side_by_side(columns, request.every_case);
  return cli::kExitSuccess;
}

std::vector<RunRecord> all_runs(const std::string& command, const Request& request) {
  if (request.places.empty()) throw cli::UsageError(command + " needs DIR...");
  std::vector<RunRecord> runs;
  for (const auto& place : request.places) {
    for (StoredRun& piece : load_runs(place)) runs.push_back(std::move(piece.run));
  }
  return runs;
}

int accuracy(const Request& request) {
  std::cout << accuracy_table(all_runs("accuracy", request), request.format);
  return cli::kExitSuccess;
}

int baseline(const Request& request) {
  const Draft draft = draft_baseline(all_runs("baseline", request));
  for (const std::string& warning : draft.warnings)
    std::cerr << "cl_report: warning: " << text::printable_line(warning) << '\n';
  if (request.output.empty()) {
    std::cout << draft.text;
  } else {
    text::replace_file(request.output, draft.text);
  }
  return cli::kExitSuccess;
}

int run(int argc, const char* const* argv) {
  Request request;
  cli::CommandLine line("cl_report", "Joins and compares the results of clproof's suites.", kFooter);
  line.words("COMMAND", "merge, diff, compare, baseline or accuracy, and its folders",
             [&](const std::string& word) { request.places.push_back(word); });
  line.option("--results", "DIR", "merge: write the joined result files there", request.results);
  line.option("--suite", "NAME", "merge: fail if this suite has no results; may be repeated",
              [&](const std::string& name) { request.suites.push_back(name); });
  line.option("--output", "FILE", "baseline: write it there, not to standard output", request.output);
  line.option("--tolerance", "PERCENT", "diff: an error may grow by this much unnoticed (default 5)",
              [&](const std::string& text) {
                request.tolerance = text::parse_number<double>(text).value_or(-1) / 100;
                if (request.tolerance >= 0 && request.tolerance <= 1e4) return;
                throw cli::UsageError("'" + text + "' is not a number from 0 to 1000000");
              });
  line.choice("--format", {"text", "markdown", "csv"}, "accuracy: the form of the table (default text)",
              [&](std::size_t index) { request.format = static_cast<TableFormat>(index); });
  line.flag("--all", request.every_case, "compare: every case, not only those whose statuses differ");
  if (!line.parse(argc, argv)) return cli::kExitSuccess;

  const std::map<std::string, int (*)(const Request&)> commands{
      {"merge", merge}, {"diff", diff}, {"compare", compare}, {"baseline", baseline}, {"accuracy", accuracy}};
  const auto command = commands.find(request.places.empty() ? "" : request.places.front());
  if (command == commands.end())
    throw cli::UsageError("the first word must be merge, diff, compare, baseline or accuracy (see --help)");
  if (command->first != "merge" && !(request.results.empty() && request.suites.empty()))
    throw cli::UsageError("only merge takes --results and --suite");
  if (command->first != "baseline" && !request.output.empty())
    throw cli::UsageError("only baseline takes --output");
  request.places.erase(request.places.begin());
  return command->second(request);
}

}  // namespace
}  // namespace clproof

int main(int argc, char** argv) {
  return clproof::cli::run_program("cl_report", [&] { return clproof::run(argc, argv); });
}
