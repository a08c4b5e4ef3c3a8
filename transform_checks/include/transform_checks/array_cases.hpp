#pragma once

#include <span>

#include "cases/registry.hpp"
#include "transform_checks/drawn_array.hpp"
#include "transform_checks/plan_choices.hpp"

// Transforms along any axes of an array, for test_fft and test_dct alike.
namespace clproof {

struct ArrayRow {
  const char* name;
  const char* text;  // may hold the words of PlanChoices
  Tier tier = Tier::kStandard;
};

// The groups `array`, from the rows, `array_pairwise` and `array_random`.
void add_array_cases(Registry& registry, ArrayFamily family, std::span<const ArrayRow> rows);

// The case problem.given.
void add_given_array(Registry& registry, const fft::ArrayProblem& problem, const PlanChoices& choices);

}  // namespace clproof
