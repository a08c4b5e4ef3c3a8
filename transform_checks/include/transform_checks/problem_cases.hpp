#pragma once

#include <cstddef>
#include <functional>
#include <string>

#include "runner/suite.hpp"
#include "transform_checks/given_problem.hpp"
#include "transform_checks/plan_choices.hpp"

// The two groups of cases that all transform suites have: `problem` and `random_plan`.
namespace clproof {

// Gets the text of --problem without the words of the choices, and adds the case problem.given.
using AddGivenProblem =
    std::function<void(Registry&, const Settings&, const std::string&, const PlanChoices&)>;

// Gives a suite --problem, whose cases replace the usual ones, and --decision. A failing case gets
// a reproducer for its last plan, or for a smaller one.
Suite with_given_problem(Suite suite, AddGivenProblem add_given, const SuiteCallbacks& callbacks = {});

// How many cases each tier has.
struct CaseCounts {
  std::size_t quick;
  std::size_t standard;
  std::size_t full;
};

// Draws a problem and checks it with these choices. The tier is the first that has the case.
using CheckDrawnProblem = std::function<void(CaseContext&, const PlanChoices&, Tier)>;

// Adds cases whose plans are picked by chance, and so are mostly ones that the cost model would reject. The
// portable cases alternate between the two schedules.
void add_random_plan_cases(Registry& registry, const CaseCounts& counts, const CheckDrawnProblem& check);

}  // namespace clproof
