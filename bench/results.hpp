#pragma once

#include <cstddef>
#include <string>
#include <vector>

#include "transform_checks/timing.hpp"

namespace clproof::bench {

enum class Outcome {
  kTimed,
  kInexact,  // beyond the suites' limit, but near enough to be the right transform; timed too
  kRefused,
  kWrong,
  kFailed,
};

struct Entry {
  Outcome outcome = Outcome::kRefused;
  std::string note;
  MedianTime times;
  double error_share = 0;   // the worst error over its limit
  double plan_seconds = 0;  // with the first execution
  double cached_plan_seconds =
      0;  // the same from the disk caches, clproof's and the driver's; 0: not measured

  bool has_times() const { return outcome == Outcome::kTimed || outcome == Outcome::kInexact; }
};

struct Row {
  std::string name;
  std::size_t bytes = 0;
  MedianTime copy;
  std::vector<Entry> entries;  // one for each library

  double against_copy(std::size_t library) const { return entries[library].times.median / copy.median; }
};

struct Results {
  std::string device;
  std::vector<std::string> libraries;
  std::vector<Row> rows;
};

// The table comes in pieces, so that each row can be printed as soon as it is measured.
std::string table_heading(const Results& results, std::size_t name_width);
std::string table_row(const Results& results, const Row& row, std::size_t name_width);
std::string summary(const Results& results);

std::string to_csv(const Results& results);
std::string to_svg(const Results& results);

}  // namespace clproof::bench
