#include "runner/earlier_runs.hpp"

#include <algorithm>
#include <map>
#include <set>

#include "report/result_files.hpp"
#include "runner/journal.hpp"
#include "text/strings.hpp"

namespace clproof {
namespace {

namespace fs = std::filesystem;

constexpr std::size_t kShortRunsKept = 5;
constexpr double kLongRunSeconds = 30 * 60;

// The suffix that saves the run from being dropped; none if it is cheap to repeat.
std::string reason_to_keep(const fs::path& folder) try {
  const RunRecord run = join_suites(read_results(folder / kJsonName));
  if (!run.unfinished.empty()) return "-unfinished";
  std::set<std::string> finished;
  for (const CaseResult& result : run.cases) finished.insert(result.name);

  // After a --resume with fewer names, only the journal has the rest of the run.
  const auto journal = Journal::read(folder);
  double seconds = 0;
  for (const CaseResult& result : journal ? journal->run.cases : run.cases) {
    if (!finished.contains(result.name)) return "-unfinished";
    seconds += result.seconds;
  }
  return std::max(seconds, run.seconds) >= kLongRunSeconds ? "-long" : "";
} catch (const std::exception&) {
  return "-unfinished";  // Unreadable results may be those of a run that did not end.
}

// Numbers, unlike times, keep their order when the clock is set or the folder is copied.
std::uint64_t next_number(const fs::path& earlier) {
  std::uint64_t last = 0;
  for (const auto& entry : fs::directory_iterator(earlier)) {
    const std::string number = text::split(entry.path().filename().string(), '-').front();
    last = std::max<std::uint64_t>(last, text::parse_number<std::uint32_t>(number).value_or(0));
  }
  return last + 1;
}

void drop_old_short_runs(const fs::path& earlier) {
  std::map<std::uint32_t, fs::path> runs;
  for (const auto& entry : fs::directory_iterator(earlier)) {
    if (const auto number = text::parse_number<std::uint32_t>(entry.path().filename().string()))
      runs[*number] = entry.path();
  }
  for (; runs.size() > kShortRunsKept; runs.erase(runs.begin())) fs::remove_all(runs.begin()->second);
}

}  // namespace

std::optional<fs::path> move_run_aside(const fs::path& folder) {
  Journal::remove_if_empty(folder);
  // The journal goes last, so that a kill in between leaves a run that can be resumed.
  std::vector<fs::path> files;
  for (const char* name : {kJsonName, kCsvName, kJunitName, kHtmlName, kReproducersName, kJournalName}) {
    const fs::path file = folder / name;
    if (fs::is_regular_file(file) || fs::is_directory(fs::symlink_status(file))) files.push_back(file);
  }
  if (files.empty()) return std::nullopt;

  const fs::path earlier = folder / kEarlierRunsName;
  fs::create_directory(earlier);
  fs::path place = earlier / (std::to_string(next_number(earlier)) + reason_to_keep(folder));
  fs::create_directory(place);
  for (const fs::path& file : files) {
    // The next run writes through the user's link too.
    if (fs::is_symlink(file)) {
      fs::copy_file(file, place / file.filename());
    } else {
      fs::rename(file, place / file.filename());
    }
  }
  drop_old_short_runs(earlier);
  return place;
}

}  // namespace clproof
