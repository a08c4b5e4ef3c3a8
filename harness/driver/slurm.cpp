#include "driver/slurm.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <cstdint>
#include <iostream>
#include <optional>
#include <system_error>

#include "cli/program.hpp"
#include "driver/suites.hpp"
#include "os/environment.hpp"
#include "os/process.hpp"
#include "report/result_files.hpp"
#include "runner/earlier_runs.hpp"
#include "text/escape.hpp"
#include "text/files.hpp"
#include "text/strings.hpp"

namespace clproof::driver {
namespace {

namespace fs = std::filesystem;

constexpr std::size_t kLargestScriptBytes = std::size_t{1} << 24;

// Where a submission keeps its files. The merged results go to the top.
struct Layout {
  fs::path top;
  fs::path shards = top / "shards";
  fs::path shard_script = top / "shard.sh";
  fs::path merge_script = top / "merge.sh";
  fs::path merge_log = top / "merge.log";
};

Layout layout_in(const fs::path& results) {
  const fs::path top = fs::weakly_canonical(fs::absolute(results));
  if (top.string().find('\\') != std::string::npos)
    throw cli::UsageError("Slurm cannot write logs to a path with a backslash: " + top.string());
  return {top};
}

// Every shard resumes, since Slurm starts a requeued job from its beginning.
std::string shard_script(const Submission& submission, const Layout& layout) {
  Words command{os::program_folder() / "clproof"};
  append(command, submission.run.names);
  append(command, submission.run.options);
  return fmt::format(
      "#!/bin/bash\nexec {} --resume --shard \"$SLURM_ARRAY_TASK_ID\"/{} --results "
      "{}/\"$SLURM_ARRAY_TASK_ID\"\n",
      text::shell_command(command), submission.shards, text::shell_command({layout.shards}));
}

std::string merge_script(const std::vector<Invocation>& suites, const Layout& layout) {
  Words command{os::program_folder() / "cl_report", "merge", layout.shards, "--results", layout.top};
  for (const Invocation& invocation : suites) {
    if (invocation.refusal.empty()) append(command, {"--suite", invocation.suite});
  }
  return "#!/bin/bash\nexec " + text::shell_command(command) + "\n";
}

// The results of another submission would stand in for a shard that this one loses. True if it goes on with
// one.
bool check_earlier_submission(const Submission& submission, const Layout& layout) {
  if (!fs::exists(layout.shards)) return false;
  if (!submission.resume) {
    throw cli::UsageError(fmt::format(
        "'{}' holds an earlier run's shards; add --resume to go on with it, or name another folder",
        layout.top.string()));
  }
  if (!fs::exists(layout.shard_script) ||
      text::read_file(layout.shard_script, kLargestScriptBytes) != shard_script(submission, layout)) {
    throw cli::UsageError(fmt::format(
        "cannot resume with other arguments than those in '{}'; only the options for sbatch may change",
        layout.shard_script.string()));
  }
  return true;
}

// In sbatch's patterns for file names, % begins a symbol.
std::string log_option(const fs::path& path, const std::string& pattern = "") {
  return "--output=" + text::join(text::split(path.string(), '%'), "%%") + pattern;
}

struct Answer {
  std::optional<std::uint64_t> job;
  int exit_code = cli::kExitFailure;
};

// The last of two like options counts, so the user's replace the `defaults` but not the `last` words.
Answer call_sbatch(const Words& defaults, const Words& options, const Words& last) try {
  Words command{"sbatch", "--parsable"};
  for (const Words* words : {&defaults, &options, &last}) append(command, *words);
  const auto [exit, output] = os::execute_for_output({command});
  // The last line is JOB or JOB;CLUSTER. With --wait, the exit code is the job's.
  const std::string line = text::split(text::trim(output), '\n').back();
  return {text::parse_number<std::uint64_t>(text::split(line, ';').front()), exit.code()};
} catch (const std::system_error& error) {
  std::cerr << text::printable(error.what()) << '\n';
  return {};
}

bool waits(const Words& options) {
  return !os::variable("SBATCH_WAIT").empty() || std::ranges::any_of(options, [](const std::string& word) {
    return word == "--wait" || word == "-W";
  });
}

// A report of an earlier run must not pass for this one's while the jobs wait.
void clear_top(const Layout& layout, bool goes_on) {
  if (goes_on && !fs::exists(layout.top / kJournalName)) {
    remove_result_files({layout.top});
  } else if (const auto place = move_run_aside(layout.top)) {
    std::cout << text::printable_line("The earlier run is now in " + place->string()) << '\n';
  }
  fs::remove(layout.merge_log);
}

std::uint64_t submit_array(const Submission& submission, const std::vector<Invocation>& suites,
                           const Layout& layout) {
  const os::Descriptor lock = lock_results_folder(layout.top);
  const bool goes_on = check_earlier_submission(submission, layout);
  text::replace_file(layout.shard_script, shard_script(submission, layout));
  text::replace_file(layout.merge_script, merge_script(suites, layout));
  fs::create_directory(layout.shards);
  const Answer array = call_sbatch(
      {"--job-name=clproof", "--requeue", "--open-mode=append", log_option(layout.shards, "/%a.log")},
      submission.array_options, {fmt::format("--array=1-{}", submission.shards), layout.shard_script});
  if (!array.job) {
    std::error_code is_in_use;
    if (!goes_on && fs::remove(layout.shards, is_in_use)) {
      fs::remove(layout.shard_script);
      fs::remove(layout.merge_script);
    }
    throw cli::UsageError("sbatch gave no job number for the shards");
  }
  clear_top(layout, goes_on);
  return *array.job;
}

}  // namespace

int submit_to_slurm(const Submission& submission) {
  const Layout layout = layout_in(submission.run.results);
  const std::vector<Invocation> suites = choose_suites(installed_suites(), submission.run);
  const std::uint64_t array = submit_array(submission, suites, layout);
  for (const Invocation& invocation : suites) {
    if (!invocation.refusal.empty()) std::cout << text::printable(invocation.refusal) << "; left out\n";
  }
  std::cout << text::printable_line(
                   fmt::format("Job {} runs the shards, in {}", array, layout.shards.string()))
            << std::endl;

  // Not afterok, which would leave the merge out just when a shard has failed.
  const Answer merge = call_sbatch(
      {"--job-name=clproof-merge"}, submission.merge_options,
      {log_option(layout.merge_log), fmt::format("--dependency=afterany:{}", array), layout.merge_script});
  if (!merge.job) {
    throw std::runtime_error(
        fmt::format("sbatch gave no job number for the merge; when job {} has ended, run: {}", array,
                    text::shell_command({"bash", layout.merge_script})));
  }
  std::cout << text::printable_line(fmt::format("Job {} merges them, and gives the verdict in {}", *merge.job,
                                                layout.merge_log.string()))
            << '\n';
  // `sbatch --wait` exits with 0 for a job that was cancelled before it started.
  if (merge.exit_code == cli::kExitSuccess && waits(submission.merge_options) &&
      !fs::exists(layout.top / kJsonName))
    throw std::runtime_error("the merge ended without results");
  return merge.exit_code;
}

}  // namespace clproof::driver
