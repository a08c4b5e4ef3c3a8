#include "clproof/fft/any_problem.hpp"
#include "planner/planner.hpp"
#include "runtime/build_plan.hpp"
#include "runtime/measure.hpp"
#include "runtime/wisdom_keys.hpp"

namespace clproof::fft {
namespace {

std::string wisdom_key(cl_device_id device, const AnyProblem& problem, const Options& options,
                       Effort effort) {
  return decision_key(device, read_target(device, options), problem, effort);
}

bool is_decided_by(const Options& options) {
  return !options.decision.empty() || options.random_seed;
}

// The options with that decision, if it is still among the planner's candidates.
std::optional<Options> forcing(const std::string& decision, cl_device_id device, const Operation& operation,
                               Options options) {
  if (decision.empty()) return std::nullopt;
  options.decision = decision;
  try {
    decide(operation, read_target(device, options), options);
    return options;
  } catch (const Error&) {
    return std::nullopt;
  }
}

// Wisdom of more effort serves for less.
std::optional<Options> from_wisdom(cl_device_id device, const AnyProblem& problem, const Operation& operation,
                                   const Options& options) {
  if (!options.cache || is_decided_by(options)) return std::nullopt;
  for (const Effort effort : {Effort::kPatient, Effort::kMeasure}) {
    if (effort < options.effort) break;
    const std::string decision = options.cache->wisdom().find(wisdom_key(device, problem, options, effort));
    if (auto wise = forcing(decision, device, operation, options)) return wise;
  }
  return std::nullopt;
}

std::optional<Options> from_measuring(cl_context context, cl_device_id device, const AnyProblem& problem,
                                      const Operation& operation, const Options& options) {
  if (options.effort == Effort::kEstimate || is_decided_by(options)) return std::nullopt;
  const std::string decision = measure(context, device, as_measured(operation), options);
  if (options.cache)
    options.cache->wisdom().add(wisdom_key(device, problem, options, options.effort), decision);
  return forcing(decision, device, operation, options);
}

Plan plan_one_direction(cl_context context, cl_device_id device, const AnyProblem& problem,
                        const Options& options) {
  const Operation operation = operation_of(problem);
  const auto build = [&](const Options& used) {
    return build_plan(context, device, used,
                      [&](const Target& target) { return make_recipe(operation, target, used); });
  };
  try {
    std::optional<Options> wise = from_wisdom(device, problem, operation, options);
    if (!wise) wise = from_measuring(context, device, problem, operation, options);
    if (wise) return build(*wise);
  } catch (const std::exception&) {
    // The model's plan follows. An error that is not of the measuring or of the wisdom will come again.
  }
  return build(options);
}

}  // namespace

std::string outline(cl_device_id device, const AnyProblem& problem, const Options& options) {
  const Operation operation = operation_of(problem);
  return outline(decide(operation, read_target(device, options),
                        from_wisdom(device, problem, operation, options).value_or(options)));
}

std::string outline(cl_device_id device, const Problem& problem, const Options& options) {
  return outline(device, AnyProblem(problem), options);
}

Plan make_plan(cl_context context, cl_device_id device, const AnyProblem& problem, const Options& options) {
  const auto* array = std::get_if<ArrayProblem>(&problem);
  if (array == nullptr || !array->adjustable.direction)
    return plan_one_direction(context, device, problem, options);
  const ArrayProblem other = reversed(*array);
  Options unforced = options;
  unforced.decision.clear();
  return {plan_one_direction(context, device, problem, options),
          plan_one_direction(context, device, other, unforced)};
}

Plan make_plan(cl_context context, cl_device_id device, const Problem& problem, const Options& options) {
  return make_plan(context, device, AnyProblem(problem), options);
}

Plan make_plan(cl_context context, cl_device_id device, const ArrayProblem& problem, const Options& options) {
  return make_plan(context, device, AnyProblem(problem), options);
}

Plan make_plan(cl_context context, cl_device_id device, const DctProblem& problem, const Options& options) {
  return make_plan(context, device, AnyProblem(problem), options);
}

Plan make_plan(cl_context context, cl_device_id device, const BlockDctProblem& problem,
               const Options& options) {
  return make_plan(context, device, AnyProblem(problem), options);
}

Plan make_plan(cl_context context, cl_device_id device, const TransposeProblem& problem,
               const Options& options) {
  return make_plan(context, device, AnyProblem(problem), options);
}

Plan make_plan(cl_context context, cl_device_id device, const PermuteProblem& problem,
               const Options& options) {
  return make_plan(context, device, AnyProblem(problem), options);
}

}  // namespace clproof::fft
