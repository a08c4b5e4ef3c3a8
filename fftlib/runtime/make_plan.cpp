#include "clproof/fft/any_problem.hpp"
#include "planner/planner.hpp"
#include "runtime/build_plan.hpp"

namespace clproof::fft {

std::string outline(cl_device_id device, const AnyProblem& problem, const Options& options) {
  return outline(decide(operation_of(problem), read_target(device, options), options));
}

std::string outline(cl_device_id device, const Problem& problem, const Options& options) {
  return outline(device, AnyProblem(problem), options);
}

Plan make_plan(cl_context context, cl_device_id device, const AnyProblem& problem, const Options& options) {
  const Operation operation = operation_of(problem);
  return build_plan(context, device, options,
                    [&](const Target& target) { return make_recipe(operation, target, options); });
}

Plan make_plan(cl_context context, cl_device_id device, const Problem& problem, const Options& options) {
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
