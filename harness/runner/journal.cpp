#include "runner/journal.hpp"

#include <fmt/format.h>
#include <nlohmann/json.hpp>

#include <map>
#include <set>

#include "cli/program.hpp"
#include "report/describe.hpp"
#include "report/result_files.hpp"
#include "report/result_json.hpp"
#include "text/escape.hpp"
#include "text/strings.hpp"
#include "text/units.hpp"

namespace clproof {
namespace {

namespace fs = std::filesystem;
using Json = nlohmann::ordered_json;

constexpr std::size_t kLargestJournalBytes = std::size_t{1} << 30;

fs::path journal_file(const fs::path& folder) {
  return folder / kJournalName;
}

// The end of a result's line: the FNV-1a hash of all before it. A damaged digit can still be valid JSON.
std::string checked_ending(std::string_view start) {
  std::uint32_t hash = 2166136261U;
  for (const unsigned char byte : start) hash = (hash ^ byte) * 16777619U;
  return fmt::format(R"(,"check":"{:08x}"}})", hash);
}

std::string result_line(const CaseResult& result) {
  const std::string start = R"({"result":)" + dump_json(result);
  return start + checked_ending(start) + "\n";
}

// Throws if the line is damaged. Journals of format 1 have no check.
void read_entry(const std::string& line, std::vector<CaseResult>& results) {
  const Json entry = parse_json(line);
  if (entry.contains("start")) return;
  const std::string start = line.substr(0, line.rfind(R"(,"check":)"));
  if (entry.contains("check") && !line.starts_with(start + checked_ending(start)))
    throw std::runtime_error("the check fails");
  results.push_back(entry.at("result").get<CaseResult>());
}

// The run without cases. A damaged first line is made up for by results.json, which has the same settings.
JournalContents read_first_line(const fs::path& folder, const std::string& line) {
  JournalContents journal;
  try {
    journal.run = parse_json(line).get<RunRecord>();
  } catch (const std::exception& error) {
    try {
      journal = {read_results(folder / kJsonName).front(), {1}};
    } catch (const std::exception&) {
      throw cli::UsageError(
          fmt::format("cannot resume: {}, line 1: {}", journal_file(folder).string(), error.what()));
    }
  }
  journal.run.cases.clear();
  return journal;
}

fs::path start_file(const fs::path& folder, const RunRecord& run, const std::vector<CaseResult>& kept) {
  std::string lines = dump_json(run) + "\n";
  for (const auto& result : kept) lines += result_line(result);
  text::replace_file(journal_file(folder), lines);
  return journal_file(folder);
}

}  // namespace

Journal::Journal(const fs::path& folder, const RunRecord& run, const std::vector<CaseResult>& kept)
    : file_(start_file(folder, run, kept), text::OutputFile::Mode::kAppend) {}

void Journal::note_start(const std::string& name, std::size_t part) {
  file_.write(dump_json({{"start", name}, {"part", part}}) + "\n");
  // A driver can freeze the machine. Waiting for the disk before every short case would cost too much.
  if (std::chrono::steady_clock::now() < next_sync_) return;
  file_.sync();
  next_sync_ = std::chrono::steady_clock::now() + std::chrono::seconds(1);
}

void Journal::note_result(const CaseResult& result) {
  file_.write(result_line(result));
}

std::optional<JournalContents> Journal::read(const fs::path& folder) {
  if (!has_run(folder)) return std::nullopt;
  const auto lines = text::split(text::read_file(journal_file(folder), kLargestJournalBytes), '\n');
  JournalContents journal = read_first_line(folder, lines.front());
  // What follows the last line break is torn.
  for (std::size_t index = 1; index + 1 < lines.size(); ++index) {
    try {
      read_entry(lines[index], journal.run.cases);
    } catch (const std::bad_alloc&) {
      throw;
    } catch (const std::exception&) {
      journal.damaged_lines.push_back(index + 1);
    }
  }
  return journal;
}

bool Journal::has_run(const fs::path& folder) {
  return fs::exists(journal_file(folder)) && !fs::is_empty(journal_file(folder));
}

void Journal::create_if_absent(const fs::path& folder) {
  text::OutputFile(journal_file(folder), text::OutputFile::Mode::kAppend).sync();
}

void Journal::remove_if_empty(const fs::path& folder) {
  if (fs::is_regular_file(fs::symlink_status(journal_file(folder))) && !has_run(folder))
    fs::remove(journal_file(folder));
}

void require_same_run(RunRecord before, const RunRecord& now) {
  before.version = now.version;
  if (const auto difference = first_difference(before, now)) {
    throw cli::UsageError(
        fmt::format("cannot resume with a different {}: the journal has {}, this run has {}",
                    difference->what, difference->first, difference->second));
  }
}

void drop_unfinished_sweeps(JournalContents& journal) {
  std::map<std::string, std::set<std::size_t>> done;
  for (const CaseResult& result : journal.run.cases)
    done[result.name].insert(result.parts_done.begin(), result.parts_done.end());
  std::erase_if(journal.run.cases,
                [&](const CaseResult& result) { return done.at(result.name).size() < result.parts; });
}

std::string describe_resumption(const JournalContents& journal, std::size_t reused, std::size_t left) {
  std::string words = "Reused " + text::count_of(reused, "result");
  if (reused != 0) words += " of the run that started at " + text::printable_line(journal.run.started);
  if (reused != 0 && journal.run.version != cli::version())
    words += ", as clproof " + text::printable_line(journal.run.version) + " judged them";
  words += fmt::format("; {} left to run.", left);
  if (journal.damaged_lines.empty()) return words;
  return fmt::format("{} Left out {} of the journal, from line {}.", words,
                     text::count_of(journal.damaged_lines.size(), "damaged line"),
                     journal.damaged_lines.front());
}

}  // namespace clproof
