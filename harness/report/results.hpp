#pragma once

#include <cstddef>
#include <optional>
#include <set>
#include <string>
#include <vector>

#include "cases/blame.hpp"
#include "cases/findings.hpp"
#include "cases/known_fault.hpp"
#include "cases/settings.hpp"
#include "report/status.hpp"

namespace clproof {

struct DeviceRecord {
  std::string selector;  // "pid0 id0"
  std::string type;
  std::string name;
  std::string platform;
  std::string driver_version;
};

// What a baseline's row for one case says about it.
struct Expectation {
  Status status = Status::kPass;  // kExpectedFail stands for any kind of failure
  bool may_pass = false;
  double ceiling = kUnbounded;
  bool values_only = false;     // a failed call, a stray write or a crash is not excused
  std::set<std::string> flaws;  // without a size, that it excuses whatever the ceiling
  std::string note;

  bool operator==(const Expectation&) const = default;
};

// One case, or those of its parts that have run.
struct CaseResult {
  std::string name;
  std::size_t parts = 1;
  std::set<std::size_t> parts_done;
  double seconds = 0;
  Findings findings;
  std::optional<Status> lost_worker;  // kCrash or kTimeout
  bool flaky = false;                 // its repeats ended differently, which no baseline excuses
  Topic topic;
  std::vector<KnownFault> known;  // the baseline's faults that apply to the case
  std::optional<Expectation> expected;
  Status status = Status::kFail;  // set by conclude()
  std::string rerun;              // the command, for a failure
  Blame blame;

  bool is_whole() const { return parts_done.size() == parts; }

  // Adds other parts of the same case.
  void merge(const CaseResult& other);

  // The status by what was found alone, whatever was expected.
  Status own_status() const;

  void complete_evidence();

  // Derives the status from what was found and what was expected.
  void conclude();
};

// One result for the repeats of a unit. Requires at least one.
CaseResult join_repeats(const std::vector<CaseResult>& repeats);

constexpr std::size_t kMostShards = 1'000'000;

struct Shard {
  std::size_t index = 1;  // from 1
  std::size_t count = 1;
  bool is_round_robin = false;  // as in older results, so it has other cases than this shard has now

  bool operator==(const Shard&) const = default;
};

// One suite on one device.
struct RunRecord {
  std::string suite;
  std::string version;
  std::vector<std::string> command;
  std::string started;  // UTC, ISO 8601
  double seconds = 0;
  DeviceRecord device;
  Settings settings;
  Shard shard;
  std::size_t repeat = 1;
  std::string baseline;
  std::vector<std::string> selected;  // of a shard: the cases of all shards, so that a merge can name gaps
  std::vector<CaseResult> cases;
  std::vector<std::string> unfinished;  // selected, but the run was interrupted first

  StatusCounts counts() const;
};

// The runs of several suites on one device as one: it has the cases of all and the settings of the first.
RunRecord join_suites(const std::vector<RunRecord>& runs);

}  // namespace clproof
