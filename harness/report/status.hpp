#pragma once

#include <array>
#include <cstddef>
#include <optional>
#include <string>
#include <string_view>

namespace clproof {

enum class Status { kPass, kFail, kCrash, kTimeout, kSkip, kMeasured, kExpectedFail, kUnexpectedPass };

// How a status counts in the last line and in formats that know only three outcomes.
enum class Outcome { kPassed, kFailed, kSkipped };

struct StatusRow {
  Status status;
  std::string_view name;
  Outcome outcome;
};

constexpr std::array<StatusRow, 8> kStatuses{{
    {Status::kPass, "Pass", Outcome::kPassed},
    {Status::kFail, "Fail", Outcome::kFailed},
    {Status::kCrash, "Crash", Outcome::kFailed},
    {Status::kTimeout, "Timeout", Outcome::kFailed},
    {Status::kSkip, "Skip", Outcome::kSkipped},
    {Status::kMeasured, "Measured", Outcome::kSkipped},
    {Status::kExpectedFail, "ExpectedFail", Outcome::kSkipped},
    {Status::kUnexpectedPass, "UnexpectedPass", Outcome::kFailed},
}};

constexpr std::string_view status_name(Status status) {
  return kStatuses.at(static_cast<std::size_t>(status)).name;
}

constexpr Outcome outcome_of(Status status) {
  return kStatuses.at(static_cast<std::size_t>(status)).outcome;
}

// In any letter case.
std::optional<Status> parse_status(std::string_view name);

class StatusCounts {
 public:
  void add(Status status) { ++counts_.at(static_cast<std::size_t>(status)); }
  std::size_t of(Status status) const { return counts_.at(static_cast<std::size_t>(status)); }
  std::size_t of(Outcome outcome) const;
  std::size_t total() const;

  // "N passed, N failed, N skipped".
  std::string totals_line() const;

  // The last two lines of a run: each status, then the totals.
  std::string closing_lines() const;
  int exit_code() const;

 private:
  std::array<std::size_t, kStatuses.size()> counts_{};
};

}  // namespace clproof
