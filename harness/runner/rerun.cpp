#include "runner/rerun.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <array>
#include <cstdlib>

#include "os/environment.hpp"
#include "runner/results_folder.hpp"
#include "text/escape.hpp"

namespace clproof {
namespace {

// Variables that decide which drivers exist, and so what pid and id mean, or how they behave.
constexpr std::array<std::string_view, 8> kVariablePrefixes{
    "OCL_ICD_", "OPENCL_", "POCL_", "RUSTICL_", "LP_CL=", "OCLGRIND_", "LD_PRELOAD=", "CLPROOF_"};

std::vector<std::string> environment_to_repeat(const RunOptions& options) {
  std::vector<std::string> words = os::all_variables();
  std::erase_if(words, [&](const std::string& variable) {
    const auto begins_it = [&](std::string_view prefix) { return variable.starts_with(prefix); };
    return begins_it(kSuitesVariable) || (std::ranges::none_of(kVariablePrefixes, begins_it) &&
                                          std::ranges::none_of(options.variable_prefixes, begins_it));
  });
  std::ranges::sort(words);
  if (!words.empty()) words.insert(words.begin(), "env");
  return words;
}

}  // namespace

std::string rerun_command(const RunOptions& options, const RunRecord& run, const Case& test,
                          const Findings& findings) {
  std::vector<std::string> words = environment_to_repeat(options);
  const auto add = [&](const std::vector<std::string>& more) {
    words.insert(words.end(), more.begin(), more.end());
  };
  add({options.command.front(), test.name, "--seed", std::to_string(run.settings.seed)});
  if (run.settings.tier != Tier::kQuick) add({"--tier", std::string(tier_name(run.settings.tier))});
  add(run.settings.option_words());
  if (run.repeat != 1) add({"--repeat", std::to_string(run.repeat)});
  if (test.disabled) add({"--gtest_also_run_disabled_tests"});
  if (options.timeout_seconds != kDefaultTimeoutSeconds)
    add({"--timeout", fmt::format("{}", options.timeout_seconds)});
  // Without it, a known fault would hide the new one, and a skip would be no failure.
  const auto is_known = [](const Evidence& entry) { return entry.known.has_value(); };
  const auto is_new = [](const Evidence& entry) { return !entry.known && !entry.is_advisory; };
  if ((std::ranges::any_of(findings.evidence, is_known) && std::ranges::any_of(findings.evidence, is_new)) ||
      std::ranges::count(findings.evidence, flaws::kNotJudged, &Evidence::flaw) != 0) {
    add({"--baseline", options.baseline});
  }
  add(findings.rerun_arguments);
  // With a type in the environment, id would count only the devices of that type.
  if (std::getenv("CL_DEVICE_TYPE") != nullptr) add({"all"});
  return text::shell_command(words) + " " + run.device.selector;
}

}  // namespace clproof
