// The program `clproof`: runs every installed suite, and joins their verdicts.

#include <fmt/format.h>

#include <iostream>

#include "cli/program.hpp"
#include "driver/joined_run.hpp"
#include "driver/slurm.hpp"
#include "report/result_files.hpp"
#include "text/strings.hpp"

namespace clproof::driver {
namespace {

// `git bisect run` skips a commit on 125, stops on 128 and above, and takes any other code but 0 for "bad".
constexpr int kBisectSkip = 125;
constexpr int kBisectStop = 128;

constexpr const char* kHelp = R"(Runs every suite on an OpenCL device, and ends with one verdict.
Usage: clproof [OPTIONS] [NAME...] [device filters]
  or:  clproof submit --shards N [OPTIONS] [NAME...] [device filters] [-- SBATCH... [-- SBATCH...]]

Suites: {}

The arguments go to the suites, whose --help lists them. A NAME goes to the suites that have it.
Each suite gets --baseline auto, unless another baseline is given.

submit sends the run to Slurm, as an array of N shards and a job that merges them into --results.
Options after -- go to sbatch. Those after a second -- replace them for the merge.
With --resume, it goes on with the shards that the same command left unfinished.

Options:
  -h,--help       Print this help message and exit
  -v,--version    Display program version information and exit
  --results DIR   Gets a folder for each suite, and a report.html of all (default: clproof-results)
  --bisect        Use the exit codes of `git bisect run`
  --shards N      submit: the number of jobs in the array

Examples:
  clproof
  clproof --tier standard --device NVIDIA --results out
  git bisect run clproof --bisect --device llvmpipe
  clproof submit --shards 8 --tier full gpu --results out -- --gpus=1 --time=4:00:00

Exit code: 0 nothing unexpected; 1 a failure, or a case that could not be judged; 2 bad usage, no such
device or no such case; 77 every case was skipped.
With --bisect: 0 nothing unexpected; 1 a failure; 125 the driver does not load, there is no such device,
every case was skipped, or a case could not be judged; 128 bad usage.
With submit: 0 both jobs are submitted; 1 only the array is; 2 nothing is. With sbatch's --wait,
that of the merge.
)";

// In a process of its own, since a driver may crash.
bool has_device(const Arguments& arguments) {
  Words command{os::program_folder() / "cl_info", "-l"};
  command.insert(command.end(), arguments.devices.begin(), arguments.devices.end());
  return os::execute_quietly({command}).exit.code() == cli::kExitSuccess;
}

int bisect_code(const JoinedRun& joined, const Arguments& arguments) {
  const int code = joined.exit_code();
  if (joined.found_failure()) return cli::kExitFailure;
  // A suite has one exit code for bad usage and for a missing device.
  if (code == cli::kExitUsage) return has_device(arguments) ? kBisectStop : kBisectSkip;
  return code == cli::kExitSuccess || code > kBisectStop ? code : kBisectSkip;
}

JoinedRun run_suites(const Arguments& arguments) {
  const Words suites = installed_suites();
  const std::vector<Invocation> chosen = choose_suites(suites, arguments);
  const os::Descriptor lock =
      arguments.only_lists ? os::Descriptor() : lock_results_folder(arguments.results);
  JoinedRun joined(arguments, suites);
  for (const Invocation& invocation : chosen) {
    if (!joined.add(invocation)) return joined;
  }
  if (!arguments.only_lists) joined.conclude();
  return joined;
}

// True if that was all that the arguments ask for.
bool answer_help_or_version(const Arguments& arguments) {
  if (!arguments.help && !arguments.version) return false;
  std::cout << (arguments.help ? fmt::format(kHelp, text::join(installed_suites(), " "))
                               : fmt::format("clproof (clproof) {}\n", cli::version()));
  return true;
}

int submit(const Words& words) {
  return cli::run_program("clproof", [&] {
    const Submission submission = read_submission(words);
    return answer_help_or_version(submission.run) ? cli::kExitSuccess : submit_to_slurm(submission);
  });
}

int run(const Words& words) {
  if (!words.empty() && words.front() == "submit") return submit({words.begin() + 1, words.end()});
  const Arguments arguments = read_arguments(words);
  // An error of this program says nothing about the driver.
  std::optional<int> bisect_verdict;
  const int code = cli::run_program("clproof", [&] {
    if (answer_help_or_version(arguments)) {
      bisect_verdict = cli::kExitSuccess;
      return cli::kExitSuccess;
    }
    const JoinedRun joined = run_suites(arguments);
    if (arguments.bisect) bisect_verdict = bisect_code(joined, arguments);
    return joined.exit_code();
  });
  return arguments.bisect ? bisect_verdict.value_or(kBisectStop) : code;
}

}  // namespace
}  // namespace clproof::driver

int main(int argc, char** argv) {
  return clproof::driver::run({argv + 1, argv + argc});
}
