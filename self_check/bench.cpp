#include "bench.hpp"

#include <algorithm>
#include <filesystem>
#include <stdexcept>

#include "report/result_json.hpp"
#include "text/escape.hpp"
#include "text/strings.hpp"

namespace clproof::self_check {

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
  if (!std::filesystem::exists(results.file("results.json"))) return trial;
  RunRecord run = parse_results(results.read("results.json")).at(0);
  trial.cases = std::move(run.cases);
  trial.device = run.device;
  return trial;
}

const std::vector<CaseResult>& Bench::control(const std::string& suite, const Words& arguments) {
  Words key = arguments;
  key.push_back(suite);
  if (!controls_.contains(key)) controls_[key] = run(suite, arguments, {}).cases;
  return controls_[key];
}

}  // namespace clproof::self_check
