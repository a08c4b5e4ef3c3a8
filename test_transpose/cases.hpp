#pragma once

#include <string>

#include "cases/registry.hpp"
#include "transform_checks/plan_choices.hpp"

namespace clproof::transpose_checks {

void add_usual_cases(Registry& registry);

// Both throw a cli::UsageError for text that they cannot use.
void add_given_shape(Registry& registry, const std::string& text);
void add_given_problem(Registry& registry, const Settings& settings, const std::string& text,
                       const PlanChoices& choices);

}  // namespace clproof::transpose_checks
