#pragma once

#include <chrono>
#include <filesystem>
#include <optional>
#include <string>
#include <vector>

#include "report/results.hpp"
#include "text/files.hpp"

namespace clproof {

struct JournalContents {
  RunRecord run;                           // with a CaseResult for each finished unit
  std::vector<std::size_t> damaged_lines;  // from 1
};

// journal.jsonl: the run, then a line before and after each unit. It outlasts a kill or a frozen machine.
class Journal {
 public:
  // Starts the file anew with the run and the results in `kept`.
  Journal(const std::filesystem::path& folder, const RunRecord& run, const std::vector<CaseResult>& kept);

  void note_start(const std::string& name, std::size_t part);
  void note_result(const CaseResult& result);

  // Empty unless has_run(). Damaged lines and a torn last line are left out. Throws a cli::UsageError if
  // neither the first line nor results.json says what the run was.
  static std::optional<JournalContents> read(const std::filesystem::path& folder);

  // An empty journal marks a run that ended before it had a device.
  static bool has_run(const std::filesystem::path& folder);
  static void create_if_absent(const std::filesystem::path& folder);
  static void remove_if_empty(const std::filesystem::path& folder);

 private:
  text::OutputFile file_;
  std::chrono::steady_clock::time_point next_sync_;
};

// Throws a cli::UsageError that names what differs, if `now` is not the run that `before` began. Another
// release may have begun it.
void require_same_run(RunRecord before, const RunRecord& now);

// Releases deal the inputs of a sweep to its parts in different ways, so a mix of parts would leave gaps.
void drop_unfinished_sweeps(JournalContents& journal);

// What --resume tells the user.
std::string describe_resumption(const JournalContents& journal, std::size_t reused, std::size_t left);

}  // namespace clproof
