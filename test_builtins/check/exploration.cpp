#include "check/exploration.hpp"

#include <cfloat>

namespace clproof::builtins {

Exploration explore(const Inputs& inputs, const Allowance& allowance, const RunStages& run) {
  // The listed points come first, so that a failure shows a plain input. Every part has them, so that each
  // judges something.
  Tally tally = run({inputs.listed(allowance.listed)}, false);
  const std::vector<Stage> stages = inputs.sweep(allowance.sweep);
  tally.merge(run(stages, true));
  const bool is_exhaustive = stages.front().is_exhaustive;
  for (int round = 0; round < allowance.rounds && !is_exhaustive; ++round) {
    // Around a known fault the search would only count more of it.
    for (const Sample& failure : tally.failures) {
      if (!failure.is_known) tally.leads.add(failure.operands, FLT_MAX);
    }
    tally.merge(run({inputs.search(tally.leads, allowance.search, round, allowance.rounds)}, false));
  }
  return {std::move(tally), is_exhaustive};
}

}  // namespace clproof::builtins
