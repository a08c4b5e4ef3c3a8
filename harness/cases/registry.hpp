#pragma once

#include <deque>
#include <functional>
#include <map>
#include <string>
#include <string_view>

#include "cases/blame.hpp"
#include "cases/known_fault.hpp"
#include "cases/settings.hpp"

namespace clproof {

struct CaseContext;

struct Case {
  std::string name;  // group.variant
  std::function<void(CaseContext&)> run;
  Tier tier = Tier::kQuick;  // the first tier that has it

  // Cases with the same non-empty key run one after another in one worker, so they can share a program. If
  // one of them crashes, hangs or throws before it has found a wrong value, it and the rest are retried
  // alone.
  std::string pack;

  // A long sweep is cut into parts, which are journalled and sharded one by one and merged into one result.
  std::size_t parts = 1;

  bool exclusive = false;  // needs every core or much memory, so nothing runs beside it
  bool disabled = false;   // runs only with --gtest_also_run_disabled_tests

  Topic topic;

  // If given, the case runs only those in CaseContext::overloads. So a crash, a hang or a failed build can be
  // traced to some of them, and hides nothing in the others.
  std::function<std::vector<OverloadName>()> overloads;

  Blame blame;

  // Answers the requests to CaseContext::open_sandbox(). An exception becomes the incident flaws::kError.
  std::function<std::string(const CaseContext&, const std::string& request)> in_sandbox;

  // Called after a new failure whose reproducers will be handed over, in a sound worker even after a crash.
  // The context has the failure's findings. Of what it changes there, the attachments and notes are kept.
  // Words that it puts in `reproducer_runs` follow the outcome of that program's run.
  std::function<void(CaseContext&)> make_reproducer;

  // A rough time for all its parts, by which shards are balanced; without it, one second. Every shard must
  // get the same answer, so it may not depend on the host.
  std::function<double()> expected_seconds;
};

// Letters, digits and _, with one dot between two non-empty halves.
bool is_case_name(std::string_view name);
std::string_view group_of(std::string_view name);
std::string_view variant_of(std::string_view name);

// A suite's cases, in the order in which they run.
class Registry {
 public:
  Registry() = default;
  Registry(Registry&&) = default;
  Registry(const Registry&) = delete;

  // Throws std::logic_error for a malformed or repeated name.
  void add(Case added);

  const std::deque<Case>& cases() const { return cases_; }
  bool has(const std::string& name) const { return by_name_.contains(name); }
  const Case& at(const std::string& name) const { return *by_name_.at(name); }

 private:
  std::deque<Case> cases_;
  std::map<std::string, const Case*> by_name_;
};

}  // namespace clproof
