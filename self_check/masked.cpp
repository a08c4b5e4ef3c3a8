// New faults beside known ones, with the device's shipped baseline in force.

#include <fmt/format.h>

#include <algorithm>
#include <cmath>
#include <set>

#include "baseline/baseline.hpp"
#include "baseline/index.hpp"
#include "checks.hpp"
#include "result_edits.hpp"

namespace clproof::self_check {
namespace {

constexpr const char* kSuite = "test_builtins";

// The cases of one function to which a known fault applies, as they run on the driver as it is.
struct Target {
  std::string function;
  Words cases;
  std::vector<std::size_t> widths;  // those that no record names, if there are any
  double limit = kUnbounded;        // the tightest, in ulps
  bool is_only_relaxed = true;
};

Words with_baseline(Words arguments) {
  arguments.insert(arguments.end(), {"--baseline", "auto"});
  return arguments;
}

Words functions_with_faults(Bench& bench) {
  const DeviceRecord device = bench.run(kSuite, {"sign.float_special"}, {}).device;
  const auto file = find_baseline(shipped_baselines_folder(), kSuite, device);
  if (file.empty()) return {};
  const Baseline baseline = Baseline::read(file).for_device(device.name);
  std::set<std::string> functions;
  for (const std::string& name : bench.cases_of(kSuite, "*")) {
    const std::string function = name.substr(0, name.find('_', name.find('.')));
    if (baseline.names_function(function)) functions.insert(function);
  }
  return {functions.begin(), functions.end()};
}

bool is_named(std::size_t width, const std::vector<KnownFault>& known) {
  return std::ranges::any_of(known, [&](const KnownFault& fault) {
    return std::ranges::count(fault.scope.overloads, std::to_string(width)) != 0;
  });
}

// For ordinary operands, in ulps.
double limit_of(const CaseResult& result) {
  const std::optional<Measurement>& worst = result.findings.worst;
  if (result.name.find("_accuracy") == std::string::npos || !result.findings.has_limit) return kUnbounded;
  if (!worst || worst->unit.empty()) return 0;
  if (worst->unit == "ulp") return worst->limit;
  return kUnbounded;
}

Target target_of(const std::string& function, const std::vector<CaseResult>& control) {
  Target target{function};
  std::set<std::size_t> widths;
  std::vector<KnownFault> known;
  for (const CaseResult& result : control) {
    const Findings& findings = result.findings;
    if (result.known.empty() || findings.compared == 0) continue;
    target.cases.push_back(result.name);
    known.insert(known.end(), result.known.begin(), result.known.end());
    for (const std::size_t width : findings.widths) {
      const auto ends_early = [&](const Evidence& evidence) {
        return flaws::is_incident(evidence.flaw) &&
               std::ranges::count(evidence.overloads, width, &OverloadName::width) != 0;
      };
      if (can_edit_at(width) && std::ranges::none_of(findings.evidence, ends_early)) widths.insert(width);
    }
    target.limit = std::min(target.limit, limit_of(result));
    target.is_only_relaxed = target.is_only_relaxed && result.topic.mode == "relaxed";
  }
  std::ranges::copy_if(widths, std::back_inserter(target.widths),
                       [&](std::size_t width) { return !is_named(width, known); });
  if (target.widths.empty()) target.widths.assign(widths.begin(), widths.end());
  return target;
}

// Errors only a few times the limit, which a loose ceiling would let through.
std::vector<ResultEdit> edits_for(const Target& target, Random& random) {
  const std::string error =
      target.limit == kUnbounded ? kLastBitsOfMany : fmt::format("{:.0f}", 4 * std::ceil(target.limit) + 4);
  const std::size_t width = random.pick(target.widths);
  const int exponent = static_cast<int>(random.below(3));
  const double low = has_integer_operand(target.function) ? 8 << exponent : std::ldexp(0.125, exponent);
  const double sign = random.below(2) == 0 ? 1 : -1;
  // Any other change would leave a NaN, whose sign and payload are free.
  if (target.function.starts_with("nan.")) {
    return {
        {fmt::format("a number at width {}", width), fmt::format("width == {}", width), kNanToNumber, false},
        {"a number for a few codes", "size >= 1 && size < 2", kNanToNumber, false},
        {"a number for the code zero", "x == 0", kNanToNumber, false}};
  }
  // The limits of the fast_ functions are in ulps alone, in which both zeros are the same.
  const bool has_free_zeros = target.is_only_relaxed || target.function.starts_with("fast_");
  // The lower half of the range has both signs, for the functions and types that take only one.
  return {{fmt::format("a small error at width {}", width), fmt::format("width == {}", width), error},
          {fmt::format("a small error for operands from {} to {}", low, 2 * low),
           fmt::format("size >= {0:a}f && size < {1:a}f && (size < {2:a}f || x * {3} > 0)", low, 2 * low,
                       1.5 * low, sign),
           error},
          has_free_zeros ? ResultEdit{"the wrong sign for operands below 1", "x < 1", kTopBit}
                         : ResultEdit{"the wrong sign for an operand of zero", "x == 0", kTopBit}};
}

std::string trouble_with(const Trial& trial) {
  const auto has_new_wrong_value = [](const CaseResult& result) {
    return result.status == Status::kFail &&
           std::ranges::any_of(result.findings.evidence, [](const Evidence& evidence) {
             return !evidence.known && !evidence.is_advisory && !flaws::is_incident(evidence.flaw);
           });
  };
  if (!trial.run.fault_fired) return "it did not fire";
  if (trial.run.exit_code != 1) return "the run is not red: " + trial.run.last_line();
  return std::ranges::any_of(trial.cases, has_new_wrong_value) ? "" : "no wrong value is shown as new";
}

}  // namespace

Score plant_beside_known_faults(Bench& bench, const ocl::DeviceFacts& /*device*/, Random random,
                                const Choice& choice) {
  Score score;
  std::size_t functions = 0;
  Words with_faults = functions_with_faults(bench);
  if (with_faults.empty())
    return {.summary = "this driver has no known faults to hide new ones", .applies = false};
  std::erase_if(with_faults,
                [&](const std::string& name) { return name.find(choice.kind) == std::string::npos; });
  for (const std::string& function : sample_of(with_faults, choice.sample, random)) {
    const Trial control = bench.run(kSuite, with_baseline({function + "_*"}), {});
    if (control.run.exit_code == 1) {
      record(score, function, "it is red without a planted fault", control);
      continue;
    }
    const Target target = target_of(function, control.cases);
    // The device lacks the type, or builds none of the overloads.
    if (target.widths.empty()) continue;
    ++functions;
    for (const ResultEdit& edit : edits_for(target, random)) {
      const Trial trial = bench.run(kSuite, with_baseline(target.cases), faults_for(edit, function));
      record(score, fmt::format("{}, in {}", edit.name, function), trouble_with(trial), trial);
    }
  }
  score.summary = fmt::format("caught {} of {} new faults in {} functions that have a known one", score.good,
                              score.tried, functions);
  return score;
}

}  // namespace clproof::self_check
