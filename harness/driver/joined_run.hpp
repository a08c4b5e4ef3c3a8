#pragma once

#include <string>
#include <vector>

#include "driver/arguments.hpp"
#include "driver/suites.hpp"
#include "os/process.hpp"
#include "report/stored_runs.hpp"

namespace clproof::driver {

// The runs of several suites under one command line, and their common verdict.
class JoinedRun {
 public:
  // `suites` are all that are installed: the earlier results of each are moved aside, even if it does not
  // run.
  JoinedRun(const Arguments& arguments, Words suites);

  // Runs the suite, unless it refused the options. False if it stopped for bad usage or by a signal, after
  // which no other suite should start.
  bool add(const Invocation& invocation);

  // Writes the joined result files, and prints the verdicts.
  void conclude() const;

  // As that of a suite.
  int exit_code() const { return exit_code_; }

  // Whether a case failed, or a suite itself crashed. A run also exits with 1 if it could not judge a case.
  bool found_failure() const;

 private:
  os::Command command_for(const Invocation& invocation) const;
  void take_results(const std::string& suite, const os::Exit& exit, std::vector<StoredRun> runs);
  bool write_joined_files() const;
  std::string verdict_words() const;
  StatusCounts counts() const;

  const Arguments& arguments_;
  Words suites_to_clear_;
  Words verdicts_;
  std::vector<StoredRun> runs_;
  bool is_whole_ = true;  // every suite that started left results
  bool has_crashed_ = false;
  int exit_code_;
};

}  // namespace clproof::driver
