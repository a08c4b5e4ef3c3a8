#pragma once

#include <deque>
#include <optional>
#include <string>
#include <vector>

#include "cases/registry.hpp"
#include "report/results.hpp"
#include "runner/shards.hpp"

namespace clproof {

// Units that one worker runs in a row: a pack, what is left of one, or a single unit.
struct Batch {
  std::deque<Unit> units;
  std::vector<std::string> pack;  // the names of its cases, also those that are done; none once it broke
  bool exclusive = false;
  // Of a pack that broke, whose units now run alone: how it broke, until one of them does so by itself.
  std::optional<CaseResult> unexplained;
};

class WorkQueue {
 public:
  // Units that are done only keep their place in their pack.
  explicit WorkQueue(const std::vector<Unit>& units);

  // Exclusive batches come last, so that the workers need to drain only once.
  const Batch* peek() const { return batches_.empty() ? nullptr : &batches_.front(); }
  Batch take();
  std::size_t size() const { return batches_.size(); }

 private:
  std::deque<Batch> batches_;
};

}  // namespace clproof
