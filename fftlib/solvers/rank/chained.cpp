#include "kernels/chained_kernel.hpp"
#include "solvers/catalog.hpp"

namespace clproof::fft {

// All passes of a transform in one launch. That saves launches, but a link's groups cannot all be resident
// while they have the registers and the local memory of the largest link. So it pays only for little data.
Candidates list_chained(const Target& target, const WholeTask& task) {
  const Operation& operation = *task.operation;
  const ChainFigures& figures = target.profile.chains;
  if (figures.most_groups == 0 || !task.may_chain || !operation.has_passes() ||
      operation.data_bytes() > 4 * figures.even_bytes)
    return {};
  const double extra = figures.slowdown * (static_cast<double>(operation.data_bytes()) -
                                           static_cast<double>(figures.even_bytes));
  return {{[=](Choice& choice) -> std::optional<Solution> {
    const Part passes = choice.part(WholeTask{task.operation, false});
    if (!passes || passes->kernel) return std::nullopt;
    return Solution{passes->cost + extra, [passes](Builder& builder, const Ends& ends) {
                      passes->build(builder, ends);
                      chain_steps(builder.recipe(), builder.target());
                    }};
  }}};
}

}  // namespace clproof::fft
