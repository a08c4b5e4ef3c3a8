#include "driver/submission.hpp"

#include <algorithm>
#include <array>
#include <optional>
#include <utility>

#include "baseline/baseline.hpp"
#include "cli/command_line.hpp"
#include "os/environment.hpp"
#include "runner/options.hpp"

namespace clproof::driver {
namespace {

// Removes the first `--` and all after it, and returns the latter.
std::optional<Words> take_tail(Words& words) {
  const auto dashes = std::ranges::find(words, "--");
  if (dashes == words.end()) return std::nullopt;
  Words tail(dashes + 1, words.end());
  words.erase(dashes, words.end());
  return tail;
}

// Removes every NAME VALUE and NAME=VALUE, and returns the last value.
std::optional<std::string> take_value(Words& words, const std::string& name) {
  std::optional<std::string> value;
  Words others;
  for (std::size_t i = 0; i < words.size(); ++i) {
    if (words[i] == name) {
      value = i + 1 < words.size() ? words[++i] : "";
    } else if (words[i].starts_with(name + "=")) {
      value = words[i].substr(name.size() + 1);
    } else {
      others.push_back(words[i]);
    }
  }
  words = std::move(others);
  return value;
}

std::optional<std::string> value_of(Words words, const std::string& name) {
  return take_value(words, name);
}

bool sets_array(const Words& options) {
  return value_of(options, "--array") ||
         std::ranges::any_of(options, [](const std::string& word) { return word.starts_with("-a"); });
}

void require_shardable(const Submission& submission) {
  const Arguments& run = submission.run;
  const auto refusals = std::to_array<std::pair<bool, const char*>>({
      {submission.shards == 0, "submit needs --shards N, the number of jobs"},
      {run.keeps_results_apart,
       "submit takes neither --shard nor --all-devices: it merges the shards of one device"},
      {run.only_lists || run.bisect, "submit takes neither --list nor --bisect"},
      {value_of(run.options, "--seed") == "random",
       "all shards need the same seed; give a number, as in --seed $RANDOM"},
      {!run.junit.empty(),
       "every shard would overwrite the file of --gtest_output; the merge writes junit.xml"},
      {!os::variable(kKhronosResultsVariable).empty(),
       "every shard would overwrite the file of CL_CONFORMANCE_RESULTS_FILENAME; unset it"},
      {sets_array(submission.array_options) || sets_array(submission.merge_options),
       "submit sets sbatch's --array itself, from --shards"},
  });
  for (const auto& [applies, reason] : refusals) {
    if (applies) throw cli::UsageError(reason);
  }
  // A mistake in it would otherwise show only when the jobs have waited their turn.
  if (const auto baseline = value_of(run.options, "--baseline");
      baseline && !baseline->empty() && baseline != "auto")
    Baseline::read(*baseline);
}

}  // namespace

Submission read_submission(const Words& words) {
  Submission submission;
  Words own = words;
  submission.array_options = take_tail(own).value_or(Words());
  const std::optional<Words> for_merge = take_tail(submission.array_options);
  submission.merge_options = for_merge.value_or(submission.array_options);
  submission.resume = std::erase(own, "--resume") != 0;
  try {
    if (const auto shards = take_value(own, "--shards"))
      submission.shards = cli::parse_in_range(*shards, 1, kMostShards);
  } catch (const cli::UsageError& error) {
    throw cli::UsageError(std::string("--shards: ") + error.what());
  }
  submission.run = read_arguments(own);
  if (!submission.run.help && !submission.run.version) require_shardable(submission);
  return submission;
}

}  // namespace clproof::driver
