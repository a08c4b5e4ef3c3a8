#include "runtime/measure.hpp"

#include "device/measured_figures.hpp"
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

Plan forced_plan(cl_context context, cl_device_id device, const Operation& operation, Options options,
                 const std::string& decision) {
  options.decision = decision;
  return build_plan(context, device, options,
                    [&](const Target& target) { return make_recipe(operation, target, options); });
}

// The model's plan, and then variations of which each is quicker than the one before.
std::vector<Plan> find_leaders(cl_context context, cl_device_id device, const Operation& operation,
                               Options& trial, Effort effort) {
  Target used;
  std::vector<Plan> leaders{build_plan(context, device, trial, [&](const Target& target) {
    used = target;
    return make_recipe(operation, target);
  })};
  if (!leaders.front().is_tuned()) trial.kernels = Kernels::kPortable;
  trial.profile = figures_text(used);
  Stopwatch stopwatch(context, device, operation);
  Variations variations(operation, used);
  double least = stopwatch.seconds(leaders.front());
  for (int tried = 0; tried < plans_to_try(effort); ++tried) {
    const std::optional<std::string> decision = variations.next(parse_decision(leaders.back().decision()));
    if (!decision) break;
    try {
      const Plan plan = forced_plan(context, device, operation, trial, *decision);
      const double seconds = stopwatch.seconds(plan);
      if (seconds > kLeastGain * least) continue;
      least = seconds;
      leaders.push_back(plan);
    } catch (const std::runtime_error&) {
      continue;  // the driver does not build this one, or lacks the memory for it
    }
  }
  return leaders;
}

}  // namespace

Operation as_measured(Operation operation) {
  operation.pre.reset();
  operation.post.reset();
  operation.callbacks = {};
  operation.scale = 1;
  return operation;
}

std::string measure(cl_context context, cl_device_id device, const Operation& operation,
                    const Options& options) {
  Options trial{.kernels = options.kernels,
                .schedule = options.schedule,
                .no_scratch = options.no_scratch,
                .cache = nullptr,
                .profile = figures_text(read_target(device, options))};
  std::vector<Plan> leaders = find_leaders(context, device, operation, trial, options.effort);
  if (leaders.size() == 1) return leaders.front().decision();

  // Results of 16 bits are too coarse to show a small fault.
  Operation native = operation;
  native.input.encoding = native.output.encoding = Encoding::kNative;
  const auto in_native_types = [&](const Plan& plan) {
    const bool is_native = native.input == operation.input && native.output == operation.output;
    return is_native ? plan : forced_plan(context, device, native, trial, plan.decision());
  };
  Stopwatch stopwatch(context, device, native);
  const Plan estimated = in_native_types(leaders.front());
  while (leaders.size() > 1 && !stopwatch.agree(in_native_types(leaders.back()), estimated))
    leaders.pop_back();
  return leaders.back().decision();
}

}  // namespace clproof::fft
