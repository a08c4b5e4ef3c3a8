#pragma once

#include <string>

#include "cases/registry.hpp"

namespace clproof::transpose_checks {

void add_usual_cases(Registry& registry);

// Both throw a cli::UsageError for text that they cannot use.
void add_given_shape(Registry& registry, const std::string& text);
void add_given_problem(Registry& registry, std::string text);

}  // namespace clproof::transpose_checks
