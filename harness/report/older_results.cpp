#include "report/older_results.hpp"

namespace clproof {

void restore_implied_blame(RunRecord& run) {
  const std::string library = run.settings.option("--library");
  const Blame usual = library.empty() || library == "clproof" ? Blame() : Blame::driver_or(library);
  for (CaseResult& result : run.cases)
    result.blame = result.name.ends_with("_tuned") ? Blame::only("clproof", "tuned") : usual;
}

}  // namespace clproof
