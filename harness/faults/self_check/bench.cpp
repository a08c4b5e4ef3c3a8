#include "faults/self_check/bench.hpp"

#include <algorithm>
#include <filesystem>
#include <stdexcept>

#include "cases/registry.hpp"
#include "report/result_json.hpp"
#include "text/escape.hpp"
#include "text/strings.hpp"

namespace clproof::self_check {
namespace {

bool fails(const CaseResult& result) {
  return outcome_of(result.own_status()) == Outcome::kFailed;
}

}  // namespace

Bench::Bench(const std::string& selector) : selector_(text::split(selector + " all", ' ')) {}

Words Bench::cases_of(const std::string& suite, const std::string& pattern) const {
  const auto listed = testing::run_program({testing::built("bin/" + suite), "--list", pattern});
  if (listed.exit_code != 0) throw std::runtime_error(listed.last_line());
  return text::split(text::trim(listed.output), '\n');
}

Trial Bench::run(const std::string& suite, const Words& arguments, const Faults& faults) const {
  Words command{testing::built("bin/" + suite)};
  for (const Words& words : {arguments, selector_}) command.insert(command.end(), words.begin(), words.end());
  Words repeat{"env"};
  for (const auto& [name, value] : testing::with_layer(faults))
    repeat.push_back(text::join({name, value}, "="));
  repeat.insert(repeat.end(), command.begin(), command.end());

  const testing::TemporaryFolder results;
  command.insert(command.end(), {"--results", results.path()});
  Trial trial{testing::run_with_faults(command, faults), {}, text::shell_command(repeat)};
  if (std::filesystem::exists(results.file("results.json")))
    trial.cases = parse_results(results.read("results.json")).at(0).cases;
  return trial;
}

std::vector<CaseResult> Bench::new_failures(const std::string& suite, const Words& arguments,
                                            const Trial& trial, const std::string& excusing) {
  std::vector<CaseResult> failures;
  std::ranges::copy_if(trial.cases, std::back_inserter(failures), fails);
  if (failures.empty()) return failures;

  Words key = arguments;
  key.push_back(suite);
  if (!controls_.contains(key)) controls_[key] = run(suite, arguments, {}).cases;
  std::erase_if(failures, [&](const CaseResult& failure) {
    const auto control = std::ranges::find(controls_[key], failure.name, &CaseResult::name);
    const auto excuses = [&](const CaseResult& other) {
      return !excusing.empty() && other.name.ends_with(excusing) &&
             group_of(other.name) == group_of(failure.name) && fails(other);
    };
    return control == controls_[key].end() || fails(*control) || std::ranges::any_of(controls_[key], excuses);
  });
  return failures;
}

}  // namespace clproof::self_check
