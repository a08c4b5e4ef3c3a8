#pragma once

#include <cstddef>
#include <optional>
#include <set>
#include <string>
#include <vector>

#include "cases/findings.hpp"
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

// One case, or those of its parts that have run.
struct CaseResult {
  std::string name;
  std::size_t parts = 1;
  std::set<std::size_t> parts_done;
  double seconds = 0;
  Findings findings;
  std::optional<Status> lost_worker;  // kCrash or kTimeout
  Status status = Status::kFail;      // set by conclude(), and changed by a baseline
  std::string rerun;                  // the command, for a failure

  bool is_whole() const { return parts_done.size() == parts; }

  // Adds other parts of the same case.
  void merge(const CaseResult& other);

  // Derives the status from what was found.
  void conclude();
};

struct Shard {
  std::size_t index = 1;  // from 1
  std::size_t count = 1;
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
  std::string baseline;
  std::vector<CaseResult> cases;
  std::vector<std::string> unfinished;  // selected, but the run was interrupted first

  StatusCounts counts() const;
};

}  // namespace clproof
