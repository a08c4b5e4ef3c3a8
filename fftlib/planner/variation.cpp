#include "planner/variation.hpp"

namespace clproof::fft {
namespace {

constexpr int kMostTries = 60;

// The model's errors are of about this share of a cost. The search widens as the nearest plans are used up.
constexpr double kLeastSpread = 0.1;
constexpr double kSpreadPerTry = 0.02;

void list_nodes(Decision& decision, std::vector<Decision*>& nodes) {
  nodes.push_back(&decision);
  for (Decision& part : decision.parts) list_nodes(part, nodes);
}

}  // namespace

std::optional<std::string> Variations::next(const Decision& best) {
  for (int tries = 0; tries < kMostTries; ++tries) {
    try {
      is_new(to_text(best));
      Perturbed evaluator(engine_(), kLeastSpread + kSpreadPerTry * tries);
      std::string text = to_text(decide(operation_, target_, evaluator, with_open_part(best)));
      if (is_new(text)) return text;
    } catch (const Error&) {
      continue;  // the rest of the decision does not suit the new part
    }
  }
  return std::nullopt;
}

// Decisions may differ in what no kernel shows, such as the tiles that a fusion replaces.
bool Variations::is_new(const std::string& decision) {
  if (!decisions_.insert(decision).second) return false;
  const Recipe recipe = make_recipe(operation_, target_, {.cache = nullptr, .decision = decision});
  return sources_.insert(std::hash<std::string>()(recipe.source())).second;
}

// Of one node: the last few parameters, or those and its parts, or all of it.
Decision Variations::with_open_part(Decision decision) {
  std::vector<Decision*> nodes;
  list_nodes(decision, nodes);
  Decision& node = *nodes[engine_() % nodes.size()];
  const std::size_t kept = engine_() % (node.parameters.size() + 1);
  if (kept == node.parameters.size()) {
    node = {std::string(kAnySolver)};
  } else {
    node.parameters.resize(kept);
    if (kept == 0) node.parts.clear();
  }
  return decision;
}

}  // namespace clproof::fft
