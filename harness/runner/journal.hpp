#pragma once

#include <chrono>
#include <filesystem>
#include <optional>
#include <string>
#include <vector>

#include "report/results.hpp"
#include "text/files.hpp"

namespace clproof {

// journal.jsonl: the run, then a line before and after each unit. It outlasts a kill or a frozen machine.
class Journal {
 public:
  // Starts the file anew with the run and the results in `kept`.
  Journal(const std::filesystem::path& folder, const RunRecord& run, const std::vector<CaseResult>& kept);

  void note_start(const std::string& name, std::size_t part);
  void note_result(const CaseResult& result);

  // The run with a CaseResult for each finished unit; empty if there is no journal. A torn last line is
  // dropped.
  static std::optional<RunRecord> read(const std::filesystem::path& folder);

 private:
  text::OutputFile file_;
  std::chrono::steady_clock::time_point next_sync_;
};

// Throws a cli::UsageError that names what differs, if `now` is not the run that `before` began.
void require_same_run(const RunRecord& before, const RunRecord& now);

}  // namespace clproof
