#pragma once

#include "clproof/fft/any_problem.hpp"
#include "codegen/recipe.hpp"
#include "planner/decision.hpp"
#include "planner/evaluator.hpp"
#include "problem/operation.hpp"

// All of make_plan() that needs no driver, its refusals included. Of the options, only `decision` and
// `random_seed` count here; the others have gone into the target.
namespace clproof::fft {

Decision decide(const Operation& operation, const Target& target,
                const Options& options = {.cache = nullptr});

// What `forced` leaves open, the evaluator picks.
Decision decide(const Operation& operation, const Target& target, Evaluator& evaluator,
                const Decision& forced);

// For the cost and the kernel of a decision.
Solution solution_of(const Operation& operation, const Target& target, const Decision& decision);

// Decides, and then generates the kernels.
Recipe make_recipe(const Operation& operation, const Target& target,
                   const Options& options = {.cache = nullptr});
Recipe make_recipe(const AnyProblem& problem, const Target& target,
                   const Options& options = {.cache = nullptr});

}  // namespace clproof::fft
