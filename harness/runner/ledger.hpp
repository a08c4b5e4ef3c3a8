#pragma once

#include <chrono>
#include <map>
#include <optional>
#include <vector>

#include "baseline/baseline.hpp"
#include "report/console.hpp"
#include "runner/journal.hpp"
#include "runner/options.hpp"
#include "runner/results_folder.hpp"
#include "runner/work_queue.hpp"

namespace clproof {

// The record of one suite's run on one device: it journals units, joins them into cases, gives each its final
// status and writes the result files.
class Ledger {
 public:
  // Takes in the journal when resuming. Throws a cli::UsageError for a bad baseline, journal or results path.
  // `all_cases` are the suite's, whatever the options.
  Ledger(const RunOptions& options, RunRecord run, const std::vector<Unit>& units, const Registry& all_cases,
         ResultsFolder& folder, Console& console);

  const RunRecord& run() const { return run_; }
  const std::vector<Unit>& units() const { return units_; }
  double share_done(double units_under_way) const;
  std::vector<KnownFault> known_faults(const Case& test) const;

  // Whether the baseline leaves this result a failure.
  bool is_news(const Case& test, CaseResult result) const;

  void note_start(const Unit& unit);
  void record(const Unit& unit, CaseResult result);

  // Writes the files and the verdict.
  const RunRecord& close();

 private:
  using Clock = std::chrono::steady_clock;

  struct Entry {
    std::size_t units_left = 0;
    CaseResult result;
  };

  void load_baseline();
  void remark_on_baseline(const Registry& all_cases);
  JournalContents resume();
  bool can_reuse(const Case& test, CaseResult result) const;
  void add_unit_result(const Case& test, const CaseResult& result);
  void write_files();

  const RunOptions& options_;
  Console& console_;
  RunRecord run_;
  ResultPaths paths_;
  Baseline baseline_;
  std::optional<Journal> journal_;
  std::vector<std::string> order_;
  std::map<std::string, Entry> entries_;
  std::vector<Unit> units_;
  std::size_t units_to_run_ = 0;
  std::size_t units_recorded_ = 0;
  Clock::time_point started_ = Clock::now();
  Clock::time_point next_write_;
};

}  // namespace clproof
