#include "baseline/draft.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <map>
#include <set>
#include <span>
#include <tuple>

#include "report/causes.hpp"
#include "report/fault_list.hpp"
#include "report/outline.hpp"

namespace clproof {
namespace {

constexpr double kRareShare = 0.1;
constexpr double kShareOfRareFault = 0.4;

// Evidence of one function that becomes one row.
struct Cluster {
  std::string function;
  std::string mode;
  Evidence evidence;
  std::set<std::size_t> widths_run;
};

bool have_same_types(const Region& one, const Region& other) {
  return std::ranges::equal(one, other, [](const auto& first, const auto& second) {
    return first.first == second.first && first.second.max_exponent == second.second.max_exponent;
  });
}

// A row's conditions hold for each operand by itself. So the union of two regions fits a row only if they
// differ in at most one operand: (subnormal, any) and (any, subnormal) would become (any, any).
bool fit_one_row(const Evidence& one, const Evidence& other) {
  std::size_t differing = 0;
  bool first_holds_second = true;
  bool overlap = true;
  for (const std::string_view name : std::span(kQuantityNames).first(kOperandQuantities)) {
    const auto found = one.region.find(name);
    if (found == one.region.end()) continue;
    const Quantity& first = found->second;
    const Quantity& second = other.region.find(name)->second;
    differing += first.classes() != second.classes() ? 1 : 0;
    first_holds_second = first_holds_second && (second.classes() & ~first.classes()) == 0;
    overlap = overlap && !first.values.within(second.values).empty();
  }
  const bool are_at_same_places = overlap || one.overloads == other.overloads;
  return are_at_same_places && (differing <= 1 || first_holds_second);
}

// The scalar overload has no lanes beside it.
Region without_neighbours(Region region) {
  region.erase("beside");
  return region;
}

bool join(Cluster& into, const Cluster& other) {
  const Evidence& first = into.evidence;
  const Evidence& second = other.evidence;
  if (into.function != other.function || into.mode != other.mode || first.flaw != second.flaw ||
      first.is_special != second.is_special || first.overloads.empty() != second.overloads.empty() ||
      !have_same_types(without_neighbours(first.region), without_neighbours(second.region))) {
    return false;
  }
  if (flaws::is_incident(first.flaw) ? outline_message(first) != outline_message(second)
                                     : !fit_one_row(first, second)) {
    return false;
  }
  const bool keeps_neighbours = first.region.size() == second.region.size();
  into.evidence.absorb(second);
  if (!keeps_neighbours) into.evidence.region = without_neighbours(into.evidence.region);
  into.widths_run.insert(other.widths_run.begin(), other.widths_run.end());
  return true;
}

void add(std::vector<Cluster>& clusters, Cluster added) {
  // A cluster that has grown may reach others.
  for (auto other = clusters.begin(); other != clusters.end();) {
    if (join(*other, added)) {
      added = std::move(*other);
    } else if (!join(added, *other)) {
      ++other;
      continue;
    }
    clusters.erase(other);
    other = clusters.begin();
  }
  clusters.push_back(std::move(added));
}

Scope scope_of(const Cluster& cluster) {
  const Evidence& evidence = cluster.evidence;
  Scope scope{.functions = {cluster.function}, .flaws = {evidence.flaw}};
  if (!cluster.mode.empty() && cluster.mode != kPlainMode) scope.modes = {cluster.mode};
  if (!evidence.overloads.empty())
    scope.overloads = outline_overloads(evidence.overloads, cluster.widths_run);
  if (flaws::is_incident(evidence.flaw)) {
    scope.message = outline_message(evidence);
  } else {
    scope.inputs = outline_inputs(evidence);
    scope.ceiling = outline_ceiling(evidence);
  }
  return scope;
}

// Scopes that differ only in their functions, or only in their modes, become one.
void add(std::vector<Scope>& scopes, const Scope& added) {
  for (Scope& scope : scopes) {
    for (const auto list : {&Scope::functions, &Scope::modes}) {
      Scope same = added;
      same.*list = scope.*list;
      if (same != scope || (scope.*list).empty() || (added.*list).empty()) continue;
      for (const std::string& item : added.*list) {
        if (std::ranges::count(scope.*list, item) == 0) (scope.*list).push_back(item);
      }
      return;
    }
  }
  scopes.push_back(added);
}

// Any generated program may meet the fault. It needs at most what all of its reduced programs have.
std::vector<Scope> scopes_by_traits(const Fault& fault) {
  const Evidence& first = *fault.sightings.front().evidence;
  Scope scope{.functions = {"*"}, .traits = common_traits(fault.sightings)};
  if (flaws::is_incident(first.flaw)) scope.message = outline_message(first);
  for (const Sighting& sighting : fault.sightings) scope.flaws.insert(sighting.evidence->flaw);
  return {scope};
}

// What shows in the plain mode comes first, since its scopes hold for every mode.
std::vector<Scope> scopes_of(const Fault& fault) {
  if (!fault.sightings.front().evidence->traits.empty()) return scopes_by_traits(fault);
  std::vector<Scope> scopes;
  for (const bool is_plain : {true, false}) {
    std::map<std::string, std::vector<Cluster>> by_function;
    for (const auto& [result, evidence] : fault.sightings) {
      const auto covers = [&, &result = result, &evidence = evidence](const Scope& scope) {
        return scope.applies_to(result->name, result->topic) && scope.covers(*evidence);
      };
      if ((result->topic.mode == kPlainMode) != is_plain || std::ranges::any_of(scopes, covers)) continue;
      const std::string& function = result->topic.function.empty() ? result->name : result->topic.function;
      add(by_function[function], {function, result->topic.mode, *evidence, result->findings.widths});
    }
    for (const auto& [function, clusters] : by_function) {
      for (const Cluster& cluster : clusters) add(scopes, scope_of(cluster));
    }
  }
  return scopes;
}

// Another seed may hit a rare fault several times as often, but not in most values.
double share_of(const Scope& scope, const Fault& fault) {
  std::map<const CaseResult*, double> counts;
  for (const auto& [result, evidence] : fault.sightings) {
    if (!scope.applies_to(result->name, result->topic) || !scope.covers(*evidence)) continue;
    if (evidence->is_special || evidence->region.empty()) return 1;
    counts[result] += static_cast<double>(evidence->count);
  }
  const auto is_rare = [](const auto& entry) {
    return entry.second <= kRareShare * static_cast<double>(entry.first->findings.compared);
  };
  return std::ranges::all_of(counts, is_rare) ? kShareOfRareFault : 1;
}

// The failing cases of a suite's runs, with their own statuses.
RunRecord failures_of(const std::vector<RunRecord>& runs, const std::string& suite, bool keeps_known) {
  RunRecord all{.suite = suite};
  for (const RunRecord& run : runs) {
    for (const CaseResult& result : run.cases) {
      if (run.suite != suite || outcome_of(result.own_status()) != Outcome::kFailed) continue;
      CaseResult& copy = all.cases.emplace_back(result);
      copy.expected.reset();
      if (!keeps_known) copy.known.clear();
      copy.conclude();
    }
  }
  return all;
}

// Also those that did not show, as they may on another processor.
std::vector<FaultRow> known_rows(const std::vector<RunRecord>& runs) {
  std::vector<FaultRow> rows;
  for (const RunRecord& run : runs) {
    for (const CaseResult& result : run.cases) {
      for (const KnownFault& record : result.known) {
        if (std::ranges::count(rows, record, &FaultRow::fault) == 0) rows.push_back({run.suite, record});
      }
    }
  }
  std::ranges::stable_sort(rows, {},
                           [](const FaultRow& row) { return std::tie(row.fault.severity, row.fault.title); });
  return rows;
}

}  // namespace

std::vector<FaultRow> draft_faults(const std::vector<RunRecord>& runs, bool keeps_known) {
  std::set<std::string> suites;
  for (const RunRecord& run : runs) suites.insert(run.suite);
  std::vector<FaultRow> rows = keeps_known ? known_rows(runs) : std::vector<FaultRow>();
  // Rows with one title are one fault.
  std::map<std::string, int> uses;
  for (const FaultRow& row : rows) uses[row.fault.title] = 1;
  for (const std::string& suite : suites) {
    const RunRecord run = failures_of(runs, suite, keeps_known);
    for (const Fault& fault : faults_of(run)) {
      if (!fault.is_new()) continue;
      const int use = ++uses[fault.title];
      const std::string title = use == 1 ? fault.title : fmt::format("{} ({})", fault.title, use);
      for (Scope scope : scopes_of(fault)) {
        scope.share = share_of(scope, fault);
        rows.push_back({suite, {title, fault.severity, fault.rule, scope}});
      }
    }
  }
  return rows;
}

}  // namespace clproof
