#include "runtime/measure.hpp"

#include "planner/variation.hpp"
#include "runtime/build_plan.hpp"
#include "runtime/stopwatch.hpp"

namespace clproof::fft {
namespace {

// A variation has to win by more than a timing's noise.
constexpr double kLeastGain = 0.99;

int plans_to_try(Effort effort) {
  return effort == Effort::kPatient ? 80 : 16;
}

}  // namespace

Operation as_measured(Operation operation) {
  operation.pre.reset();
  operation.post.reset();
  operation.callbacks = {};
  operation.input.encoding = operation.output.encoding = Encoding::kNative;
  operation.scale = 1;
  return operation;
}

std::string measure(cl_context context, cl_device_id device, const Operation& operation,
                    const Options& options) {
  Options trial{.kernels = options.kernels,
                .schedule = options.schedule,
                .no_scratch = options.no_scratch,
                .cache = nullptr};
  Target used;
  const Plan estimated = build_plan(context, device, trial, [&](const Target& target) {
    used = target;
    return make_recipe(operation, target);
  });
  if (!estimated.is_tuned()) trial.kernels = Kernels::kPortable;
  Stopwatch stopwatch(context, device, operation);
  Variations variations(operation, used);
  std::vector<Plan> leaders{estimated};  // each quicker than the one before
  double least = stopwatch.seconds(estimated);
  for (int tried = 0; tried < plans_to_try(options.effort); ++tried) {
    const std::optional<std::string> decision = variations.next(parse_decision(leaders.back().decision()));
    if (!decision) break;
    trial.decision = *decision;
    try {
      const Plan plan = build_plan(context, device, trial, [&](const Target& target) {
        return make_recipe(operation, target, trial);
      });
      const double seconds = stopwatch.seconds(plan);
      if (seconds > kLeastGain * least) continue;
      least = seconds;
      leaders.push_back(plan);
    } catch (const std::runtime_error&) {
      continue;  // the driver does not build this one, or lacks the memory for it
    }
  }
  while (leaders.size() > 1 && !stopwatch.agree(leaders.back(), estimated)) leaders.pop_back();
  return leaders.back().decision();
}

}  // namespace clproof::fft
