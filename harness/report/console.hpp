#pragma once

#include <chrono>
#include <iosfwd>
#include <string>
#include <string_view>

#include "report/results.hpp"

namespace clproof {

// A run as it happens: a progress line, a line for each case if it is verbose, and the faults at the end.
class Console {
 public:
  explicit Console(bool is_verbose);
  ~Console();
  Console(const Console&) = delete;
  Console& operator=(const Console&) = delete;

  void begin(const RunRecord& run, std::size_t cases);
  void show(const CaseResult& result);

  // `share` is the part of this run's work that is done.
  void show_progress(double share, std::string_view running);

  // What a driver printed, on standard error.
  void show_driver_output(std::string_view name, std::string_view output);

  // The faults, the cases that failed or did not run, and the verdict.
  void end(const RunRecord& run);

  void print(std::string_view lines);

 private:
  using Clock = std::chrono::steady_clock;

  std::string coloured(Status status) const;
  std::string case_line(const CaseResult& result) const;
  std::string unjudged_lines(const RunRecord& run) const;
  void write(std::ostream& stream, std::string_view escaped_lines);
  void erase_progress();

  bool is_verbose_;
  bool is_terminal_;
  bool use_colour_;
  bool progress_is_shown_ = false;
  std::size_t cases_ = 0;
  std::size_t cases_done_ = 0;
  std::size_t failures_ = 0;
  std::string last_failure_;
  Clock::time_point started_;
  Clock::time_point last_write_;
};

}  // namespace clproof
