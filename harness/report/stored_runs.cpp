#include "report/stored_runs.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <iostream>
#include <set>

#include "cli/program.hpp"
#include "report/result_files.hpp"
#include "text/escape.hpp"

namespace clproof {
namespace {

namespace fs = std::filesystem;

// What a folder and those below it hold.
struct Found {
  std::vector<StoredRun> runs;
  std::vector<fs::path> bare_journals;  // of runs whose driver failed before there were results
};

[[noreturn]] void refuse(const fs::path& place, const std::string& reason) {
  throw cli::UsageError(fmt::format("{}: {}", place.string(), reason));
}

std::vector<StoredRun> runs_in_file(const fs::path& file) try {
  std::vector<StoredRun> stored;
  for (auto& run : read_results(file)) stored.push_back({file, std::move(run)});
  return stored;
} catch (const std::exception& error) {
  refuse(file, error.what());
}

// A merge's output has no journal.
bool is_a_runs_own(const StoredRun& stored) {
  return fs::exists(stored.file.parent_path() / kJournalName);
}

// A copy may have lost the times of its files, so those only decide between runs that started together.
bool is_newer(const StoredRun& below, const std::vector<StoredRun>& top) {
  auto rival = std::ranges::find(top, below.run.suite, [](const StoredRun& one) { return one.run.suite; });
  if (rival == top.end())
    rival = std::ranges::min_element(top, {}, [](const StoredRun& one) { return one.run.started; });
  if (below.run.started != rival->run.started) return below.run.started > rival->run.started;
  return is_a_runs_own(below) && fs::last_write_time(below.file) >= fs::last_write_time(rival->file);
}

bool has_newer(const Found& below, const std::vector<StoredRun>& top) {
  const auto written = fs::last_write_time(top.front().file);
  return std::ranges::any_of(below.runs, [&](const StoredRun& one) { return is_newer(one, top); }) ||
         std::ranges::any_of(below.bare_journals,
                             [&](const fs::path& file) { return fs::last_write_time(file) >= written; });
}

// Whether the folders below have every case that failed or is unfinished at the top.
bool has_all_trouble(const std::vector<StoredRun>& below, const std::vector<StoredRun>& top) {
  std::set<std::string> troubled;
  for (const auto& [file, run] : top) {
    troubled.insert(run.unfinished.begin(), run.unfinished.end());
    for (const CaseResult& result : run.cases) {
      if (outcome_of(result.status) == Outcome::kFailed) troubled.insert(result.name);
    }
  }
  for (const auto& [file, run] : below) {
    for (const CaseResult& result : run.cases) troubled.erase(result.name);
    for (const auto& name : run.unfinished) troubled.erase(name);
    for (const auto& name : run.selected) troubled.erase(name);
  }
  return troubled.empty();
}

std::vector<fs::path> folders_below(const fs::path& folder, const fs::path& left_out) {
  std::vector<fs::path> folders;
  for (const auto& entry : fs::directory_iterator(folder)) {
    std::error_code absent;
    if (entry.is_directory(absent) && entry.path().filename() != kEarlierRunsName &&
        !fs::equivalent(entry.path(), left_out, absent))
      folders.push_back(entry.path());
  }
  std::ranges::sort(folders);
  return folders;
}

Found find_runs(const fs::path& folder, const fs::path& left_out, bool descend) {
  const fs::path file = folder / kJsonName;
  const bool has_results = fs::exists(file);
  Found below;
  for (const fs::path& inner : descend ? folders_below(folder, left_out) : std::vector<fs::path>()) {
    try {
      // A link may lead back up.
      Found found = find_runs(inner, left_out, !fs::is_symlink(inner));
      std::ranges::move(found.runs, std::back_inserter(below.runs));
      std::ranges::move(found.bare_journals, std::back_inserter(below.bare_journals));
    } catch (const fs::filesystem_error& error) {
      // Such as lost+found, beside the results at the top of a disk.
      if (!has_results || error.code() != std::errc::permission_denied) throw;
    }
  }
  if (!has_results) {
    if (fs::exists(folder / kJournalName)) below.bare_journals.push_back(folder / kJournalName);
    return below;
  }

  std::vector<StoredRun> top = runs_in_file(file);
  if (!has_newer(below, top)) return {std::move(top)};
  if (is_a_runs_own(top.front()) || !has_all_trouble(below.runs, top)) {
    refuse(folder, fmt::format("it holds results of its own, and newer ones in folders below; name either "
                               "those folders or {}",
                               file.string()));
  }
  std::cerr << text::printable_line(file.string()) << " may be out of date; reading the folders below it\n";
  return below;
}

}  // namespace

std::vector<StoredRun> load_runs(const fs::path& place, const fs::path& left_out) try {
  if (!fs::is_directory(place)) return runs_in_file(place);
  Found found = find_runs(place, left_out, true);
  // A missing shard is named by the merge, but nothing else would show that a suite is missing.
  const bool are_shards =
      std::ranges::any_of(found.runs, [](const StoredRun& one) { return one.run.shard.count > 1; });
  if (!found.bare_journals.empty() && !are_shards)
    refuse(found.bare_journals.front().parent_path(), "the run there left no results");
  if (found.runs.empty()) refuse(place, fmt::format("it holds no {}, nor do its folders", kJsonName));
  return std::move(found.runs);
} catch (const fs::filesystem_error& error) {
  refuse(place, error.what());
}

}  // namespace clproof
