#include "report/status.hpp"

#include <fmt/format.h>

#include <numeric>
#include <vector>

#include "cli/program.hpp"
#include "text/strings.hpp"

namespace clproof {

std::optional<Status> parse_status(std::string_view name) {
  for (const auto& row : kStatuses) {
    if (text::equal_ignoring_case(name, row.name)) return row.status;
  }
  return std::nullopt;
}

std::size_t StatusCounts::of(Outcome outcome) const {
  std::size_t count = 0;
  for (const auto& row : kStatuses) count += row.outcome == outcome ? of(row.status) : 0;
  return count;
}

std::size_t StatusCounts::total() const {
  return std::accumulate(counts_.begin(), counts_.end(), std::size_t{0});
}

std::string StatusCounts::totals_line() const {
  return fmt::format("{} passed, {} failed, {} skipped", of(Outcome::kPassed), of(Outcome::kFailed),
                     of(Outcome::kSkipped));
}

std::string StatusCounts::closing_lines() const {
  std::vector<std::string> each;
  each.reserve(kStatuses.size());
  for (const auto& row : kStatuses) each.push_back(fmt::format("{} {}", row.name, of(row.status)));
  return text::join(each, ", ") + "\n" + totals_line();
}

int StatusCounts::exit_code() const {
  if (of(Outcome::kFailed) != 0) return cli::kExitFailure;
  return of(Status::kSkip) == total() ? cli::kExitAllSkipped : cli::kExitSuccess;
}

}  // namespace clproof
