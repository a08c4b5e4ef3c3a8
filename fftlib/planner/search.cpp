#include "planner/search.hpp"

#include <fmt/format.h>
#include <fmt/ranges.h>

#include <algorithm>
#include <limits>

#include "solvers/catalog.hpp"

namespace clproof::fft {
namespace {

constexpr std::size_t kMostLabelsShown = 12;

struct Listed {
  std::string_view solver;
  Candidate candidate;
};

// In the order of their fallback levels.
std::vector<Listed> list_all(const Target& target, const Task& task) {
  std::vector<Listed> all;
  for (const Solver& solver : all_solvers()) {
    for (Candidate& candidate : solver.list(target, task)) all.push_back({solver.name, std::move(candidate)});
  }
  std::ranges::stable_sort(all, {}, [](const Listed& listed) { return listed.candidate.fallback; });
  return all;
}

bool agrees(const Listed& listed, const Decision& forced) {
  return listed.solver == forced.solver &&
         std::ranges::all_of(listed.candidate.parameters, [&](const Parameter& own) {
           const auto given = std::ranges::find(forced.parameters, own.name, &Parameter::name);
           return given == forced.parameters.end() || given->value == own.value;
         });
}

std::string none_of(std::string_view wanted, std::vector<std::string> labels) {
  if (labels.size() > kMostLabelsShown) {
    labels.resize(kMostLabelsShown);
    labels.emplace_back("...");
  }
  return fmt::format("'{}' is not among the candidates: {}", wanted, fmt::join(labels, " "));
}

std::string none_of(const Decision& forced, const std::vector<Listed>& all) {
  std::vector<std::string> labels;
  labels.reserve(all.size());
  const bool has_solver = std::ranges::count(all, forced.solver, &Listed::solver) != 0;
  for (const Listed& listed : all) {
    if (has_solver && listed.solver != forced.solver) continue;
    const std::string label = to_text(
        {std::string(listed.solver), has_solver ? listed.candidate.parameters : std::vector<Parameter>{}});
    if (std::ranges::count(labels, label) == 0) labels.push_back(label);
  }
  return none_of(to_text({forced.solver, forced.parameters}), labels);
}

}  // namespace

// One candidate while it is worked out. It notes what the candidate asks for.
class Search::Attempt final : public Choice {
 public:
  Attempt(Search& search, const Listed& listed, const Decision* forced, double cost_to_beat)
      : search_(search),
        decision_{std::string(listed.solver), listed.candidate.parameters},
        forced_(forced),
        cost_to_beat_(cost_to_beat) {
    if (forced != nullptr) unused_ = forced->parameters;
    for (const Parameter& own : listed.candidate.parameters) std::erase(unused_, own);
  }

  const Target& target() const override { return search_.target_; }

  Part part(const Task& task) override {
    const bool is_forced = forced_ != nullptr && parts_.size() < forced_->parts.size();
    const std::shared_ptr<const Solved> solved =
        search_.solve(task, is_forced ? &forced_->parts[parts_.size()] : nullptr);
    if (!solved) return nullptr;
    parts_.push_back(solved);
    return {solved, &solved->solution};
  }

  std::optional<Factoring> pick_radices(std::string_view name, Precision precision,
                                        std::size_t length) override {
    const auto [entry, is_new] = search_.factorings_.try_emplace({precision, length});
    if (is_new) entry->second = list_factorings(target(), precision, length);
    const std::optional<RatedFactoring> picked = pick(name, entry->second);
    if (!picked) return std::nullopt;
    return picked->factoring;
  }

  bool is_beaten_at(double cost) const override { return cost >= cost_to_beat_; }

  // Whether the candidate has done all that was forced on it.
  bool has_obeyed() {
    if (!unused_.empty()) {
      search_.complain(
          fmt::format("'{}' has no use for {}={} here", decision_.solver, unused_[0].name, unused_[0].value));
    }
    const bool has_all_parts = forced_ == nullptr || parts_.size() >= forced_->parts.size();
    if (!has_all_parts)
      search_.complain(fmt::format("'{}' has only {} parts here", decision_.solver, parts_.size()));
    return unused_.empty() && has_all_parts;
  }

  Decision decision() const {
    Decision whole = decision_;
    for (const auto& solved : parts_) whole.parts.push_back(solved->decision);
    return whole;
  }

 private:
  using Label = std::function<std::string(std::size_t)>;

  std::optional<std::size_t> pick_index(std::string_view name, std::span<const double> costs,
                                        const Label& label) override {
    if (costs.empty()) return std::nullopt;
    const auto given = std::ranges::find(unused_, name, &Parameter::name);
    std::optional<std::size_t> index;
    if (given == unused_.end()) {
      std::vector<Offer> offers;
      offers.reserve(costs.size());
      for (const double cost : costs) offers.push_back({{}, cost});
      index = search_.evaluator_.pick(offers);
    } else {
      index = index_of(*given, costs.size(), label);
      if (index) unused_.erase(given);
    }
    if (index) decision_.parameters.push_back({std::string(name), label(*index)});
    return index;
  }

  std::optional<std::size_t> index_of(const Parameter& given, std::size_t count, const Label& label) {
    std::vector<std::string> labels;
    for (std::size_t i = 0; i < count; ++i) {
      if (labels.emplace_back(label(i)) == given.value) return i;
    }
    search_.complain(none_of(given.name + "=" + given.value, labels));
    return std::nullopt;
  }

  Search& search_;
  Decision decision_;  // without its parts
  std::vector<std::shared_ptr<const Solved>> parts_;
  const Decision* forced_;
  std::vector<Parameter> unused_;
  double cost_to_beat_;
};

std::shared_ptr<const Solved> Search::solve(const Task& task, const Decision* forced) {
  if (forced != nullptr && forced->solver != kAnySolver) {
    ++depth_;
    std::shared_ptr<const Solved> solved = best_of(task, forced);
    if (solved) complaint_depth_ = 0;
    --depth_;
    return solved;
  }
  if (const auto known = solved_.find(task); known != solved_.end()) return known->second;
  const std::shared_ptr<const Solved> solved = best_of(task, nullptr);
  return solved_[task] = solved;
}

std::shared_ptr<const Solved> Search::best_of(const Task& task, const Decision* forced) {
  const std::vector<Listed> all = list_all(target_, task);
  std::vector<std::pair<Attempt, Solution>> working;
  std::vector<Offer> offers;
  double cost_to_beat = std::numeric_limits<double>::infinity();
  int last_level = std::numeric_limits<int>::max();
  bool has_tried = false;
  for (const Listed& listed : all) {
    if (listed.candidate.fallback > last_level) break;
    if (forced != nullptr && !agrees(listed, *forced)) continue;
    has_tried = true;
    Attempt attempt(*this, listed, forced, cost_to_beat);
    std::optional<Solution> solution = listed.candidate.solve(attempt);
    if (!solution || !attempt.has_obeyed()) continue;
    if (evaluator_.follows_the_model()) {
      cost_to_beat = std::min(cost_to_beat, solution->cost);
      last_level = listed.candidate.fallback;
    }
    offers.push_back({listed.solver, solution->cost});
    working.emplace_back(std::move(attempt), std::move(*solution));
  }
  if (working.empty()) {
    if (forced != nullptr)
      complain(has_tried ? fmt::format("'{}' does not work here", forced->solver) : none_of(*forced, all));
    return nullptr;
  }
  auto& [attempt, solution] = working[evaluator_.pick(offers)];
  return std::make_shared<const Solved>(Solved{attempt.decision(), std::move(solution)});
}

void Search::complain(const std::string& complaint) {
  if (depth_ <= complaint_depth_) return;
  complaint_ = complaint;
  complaint_depth_ = depth_;
}

}  // namespace clproof::fft
