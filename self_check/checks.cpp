#include "checks.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <regex>
#include <set>

#include "cases/registry.hpp"
#include "faults/fault.hpp"
#include "report/describe.hpp"
#include "text/strings.hpp"

namespace clproof::self_check {
namespace {

constexpr std::size_t kFaultsOfEachKind = 2;
constexpr int kMostDraws = 8;

// For each suite: a small case, and cases that depend on what the device can do.
struct SuiteRow {
  std::string suite;
  std::string small_case;
  Words sensitive;
};

std::vector<SuiteRow> suite_rows() {
  return {{"test_builtins", "sign.float_special", {"exp", "fmin", "op_mul", "hypot", "mul_hi", "frexp"}},
          {"test_kernels", "packing.0000", {"stencil", "product", "reals", "multiword"}},
          {"test_fft", "length.c2c_f32_143", {"gpu_schedule", "shape", "multidimensional"}},
          {"test_transpose", "square.8x8_float", {"square", "coprime", "fused"}},
          {"test_dct", "block*", {"block*", "dct2*"}}};
}

bool has_fired(const Trial& trial, const std::string& first_argument) {
  return std::ranges::count(trial.run.fault_log, first_argument) != 0;
}

bool fails(const CaseResult& result) {
  return outcome_of(result.own_status()) == Outcome::kFailed;
}

// The failures of a trial, but those that `explains(failure, other)` for some failure of the driver as it is.
template <class Explains>
std::vector<CaseResult> new_failures(Bench& bench, const std::string& suite, const Words& arguments,
                                     const Trial& trial, Explains explains) {
  std::vector<CaseResult> failures;
  std::ranges::copy_if(trial.cases, std::back_inserter(failures), [&](const CaseResult& result) {
    return fails(result) && std::ranges::none_of(bench.control(suite, arguments), [&](const CaseResult& own) {
             return fails(own) && explains(result, own);
           });
  });
  return failures;
}

bool is_no_worse(const CaseResult& failure, const CaseResult& own) {
  return failure.name == own.name && failure.findings.wrong <= own.findings.wrong &&
         failure.findings.faults.size() <= own.findings.faults.size();
}

// A planted fault that only broke the build does not show that wrong values are caught.
bool shows_a_wrong_result(const CaseResult& failure) {
  const auto is_failed_call = [](const std::string& fault) {
    return fault.find(" failed with CL_") != std::string::npos;
  };
  const auto is_lost_process = [](const Evidence& evidence) {
    return evidence.flaw == flaws::kCrash || evidence.flaw == flaws::kHang;
  };
  return failure.own_status() == Status::kFail &&
         std::ranges::none_of(failure.findings.evidence, is_lost_process) &&
         std::ranges::none_of(failure.findings.faults, is_failed_call);
}

std::string trouble_with_reduction(const Trial& trial) {
  constexpr std::ptrdiff_t kMostLines = 25;
  if (trial.cases.empty() || !fails(trial.cases.front())) return "the case did not fail again";
  const Findings& findings = trial.cases.front().findings;
  // Its first two lines are a comment.
  const std::ptrdiff_t lines = std::ranges::count(findings.attachments.at("cl"), '\n') - 2;
  if (lines > kMostLines) return fmt::format("the reduced kernel has {} lines", lines);
  const std::string& outcome = findings.reproducer_runs.at("c");
  return outcome == "failed with exit code 1" ? "" : "the reproducer " + outcome;
}

void plant(Bench& bench, const FaultKind& kind, Random& random, Score& score) {
  for (int draws = 1;; ++draws) {
    std::string target = random.pick(kind.targets);
    if (kind.takes_one_case) target = random.pick(bench.cases_of(kind.suite, target));
    const Faults faults = kind.make(target, random);
    Words arguments = kind.options;
    arguments.push_back(target);
    const Trial trial = bench.run(kind.suite, arguments, faults);
    const bool fired = has_fired(trial, faults.front().at(1));
    if (!fired && kind.takes_one_case && draws < kMostDraws) continue;

    const auto failures = new_failures(bench, kind.suite, arguments, trial, is_no_worse);
    const auto caught = std::ranges::find_if(failures, shows_a_wrong_result);
    const std::string trouble = !fired             ? "it did not fire: " + trial.run.last_line()
                                : failures.empty() ? "no case noticed"
                                : caught == failures.end()
                                    ? "no value was judged: " + summarise(failures.front())
                                : trial.run.exit_code != 1 ? "the exit code is not 1"
                                                           : "";
    if (trouble.empty() && kind.is_reduced) {
      const Trial reduced = bench.run(kind.suite, {caught->name, "--reduce", "2m"}, faults);
      return record(score, fmt::format("{}, in {} {}, reduced", kind.name, kind.suite, caught->name),
                    trouble_with_reduction(reduced), reduced);
    }
    return record(score,
                  fmt::format("{}, in {} {}", kind.name, kind.suite, trouble.empty() ? caught->name : target),
                  trouble, trial);
  }
}

struct Counts {
  std::size_t calls = 0;
  long references = 0;
};

// The suite's own come last. Earlier ones are from the reproducers that it ran.
std::optional<Counts> counts_of(const Trial& trial) {
  std::optional<Counts> counts;
  for (const auto& line : trial.run.fault_log) {
    if (!line.starts_with(faults::kCountsPrefix)) continue;
    const Words numbers = text::split(line.substr(faults::kCountsPrefix.size()), ' ');
    counts = Counts{std::stoull(numbers.at(0)), std::stol(numbers.at(1))};
  }
  return counts;
}

// A suite may do without the call's answer, or try again; otherwise it must name the error.
std::string trouble_with_failed_call(const Trial& trial, const Trial& undisturbed) {
  const auto counts = counts_of(trial);
  if (!counts || trial.run.exit_code > 2) return fmt::format("it ended with {}", trial.run.exit_code);
  if (trial.run.fault_log.front().starts_with(faults::kCountsPrefix)) return "no call failed";
  if (counts->references != 0) return fmt::format("{} references were not released", counts->references);
  const std::string call = trial.run.fault_log.front();
  const std::string message = call + " failed with CL_OUT_OF_RESOURCES";
  const std::regex named(call + R"((\(\w+\))? failed with CL_OUT_OF_RESOURCES)");
  const bool is_named = std::regex_search(trial.run.output, named) && trial.run.exit_code != 0;
  const auto has_a_fault = [](const CaseResult& result) { return !result.findings.faults.empty(); };
  const bool did_without =
      trial.run.last_line() == undisturbed.run.last_line() && std::ranges::none_of(trial.cases, has_a_fault);
  return did_without || is_named ? "" : "the output does not say '" + message + "'";
}

}  // namespace

Score plant_faults(Bench& bench, const ocl::DeviceFacts& device, Random random, const Choice& choice) {
  std::vector<FaultKind> plan;
  for (const auto& kinds : {builtin_faults(device), kernel_faults(), transform_faults()}) {
    for (const FaultKind& kind : kinds) {
      if (kind.name.find(choice.kind) != std::string::npos)
        plan.insert(plan.end(), choice.sample == 0 ? kFaultsOfEachKind : 1, kind);
    }
  }
  Score score;
  std::set<std::string> names;
  for (const FaultKind& kind : sample_of(plan, choice.sample, random)) {
    plant(bench, kind, random, score);
    names.insert(kind.name);
  }
  score.summary =
      fmt::format("caught {} of {} planted faults, of {} kinds", score.good, score.tried, names.size());
  return score;
}

Score weaken_device(Bench& bench, const ocl::DeviceFacts& device, Random random, const Choice& choice) {
  std::vector<std::pair<Weakness, SuiteRow>> plan;
  for (const Weakness& weakness : weaknesses(device)) {
    for (SuiteRow row : suite_rows()) {
      if (choice.sample != 0) row.sensitive = {random.pick(row.sensitive)};
      plan.emplace_back(weakness, row);
    }
  }
  Score score;
  for (const auto& [weakness, row] : sample_of(plan, choice.sample, random)) {
    const Trial trial = bench.run(row.suite, row.sensitive, weakness.disguise);
    const auto alarms =
        new_failures(bench, row.suite, row.sensitive, trial,
                     [&ending = weakness.own_cases](const CaseResult& failure, const CaseResult& own) {
                       return own.name == failure.name || (!ending.empty() && own.name.ends_with(ending) &&
                                                           group_of(own.name) == group_of(failure.name));
                     });
    const bool judged = std::ranges::count(trial.cases, Status::kPass, &CaseResult::status) != 0;
    const std::string trouble = !alarms.empty() ? alarms.front().name + ": " + summarise(alarms.front())
                                : !has_fired(trial, weakness.disguise.front().at(1))
                                    ? "the device was not asked"
                                : !judged ? "no case passed: " + trial.run.last_line()
                                          : "";
    record(score, fmt::format("{}, in {} {}", weakness.name, row.suite, text::join(row.sensitive, " ")),
           trouble, trial);
  }
  score.summary = fmt::format("no false alarm in {} of {} runs on a weaker device", score.good, score.tried);
  return score;
}

Score fail_each_call(Bench& bench, const ocl::DeviceFacts& /*device*/, Random random, const Choice& choice) {
  const testing::PlantedFault count{"count_calls", "all"};
  Score score;
  for (const SuiteRow& row : suite_rows()) {
    // In one process, so that its calls have one order.
    const Words arguments{bench.cases_of(row.suite, row.small_case).front(), "--no-isolate", "--jobs", "1"};
    const Trial undisturbed = bench.run(row.suite, arguments, {count});
    const auto counts = counts_of(undisturbed);
    if (!counts) throw std::runtime_error("the OpenCL loader did not load the fault layer");
    Words positions;
    while (positions.size() < counts->calls) positions.push_back(std::to_string(positions.size() + 1));
    for (const auto& nth : sample_of(positions, choice.sample, random)) {
      const Trial trial = bench.run(row.suite, arguments,
                                    {{"fail_call", "*", std::to_string(CL_OUT_OF_RESOURCES), nth}, count});
      const std::string call = trial.run.fault_fired ? trial.run.fault_log.front() : "?";
      record(score,
             fmt::format("call {} of {} ({}) fails, in {} {}", nth, counts->calls, call, row.suite,
                         arguments.front()),
             trouble_with_failed_call(trial, undisturbed), trial);
    }
  }
  score.summary =
      fmt::format("a clear outcome and no leak after {} of {} failed calls", score.good, score.tried);
  return score;
}

}  // namespace clproof::self_check
