#pragma once

#include <deque>
#include <optional>
#include <string>
#include <vector>

#include "cases/registry.hpp"
#include "report/results.hpp"

namespace clproof {

// Such a case runs outside its pack, which it would only break.
bool has_known_incident(const std::vector<KnownFault>& known);

// Runs one case as several attempts, each with some of its overloads. An attempt that crashes, hangs or fails
// a call judges nothing after that, so the overloads with such a known fault run apart from the rest, and a
// new one is traced by running each overload alone. They also run alone after a known fault that names none
// of them, which would otherwise hide the whole function.
class OverloadSearch {
 public:
  OverloadSearch(const Case& test, std::vector<KnownFault> known);

  // The labels for the next attempt; none means all.
  std::vector<std::string> next() const;

  // Takes the result of that attempt. Without `has_time`, a new fault is traced no further, and the overloads
  // that are left run together.
  void take(CaseResult result, bool ended_early, bool has_time);

  bool is_done() const { return groups_.empty(); }
  bool is_tracing_news() const { return singles_left_ != 0 && is_new_; }

  // Of all attempts together.
  const CaseResult& result() const { return *result_; }

 private:
  using Group = std::vector<OverloadName>;

  void keep(CaseResult result, bool has_new_incident);
  void split(const Group& group, bool is_new);
  void go_on_tracing(bool has_time);

  std::vector<KnownFault> known_;
  Group all_;
  std::deque<Group> groups_;
  std::size_t singles_left_ = 0;
  std::optional<CaseResult> untraced_;  // how a group ended, until one of its overloads does so alone
  bool is_new_ = false;                 // that ending, to the baseline
  std::optional<CaseResult> result_;
  bool has_kept_news_ = false;  // the reproducer is that of the first new incident
};

}  // namespace clproof
