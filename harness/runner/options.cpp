#include "runner/options.hpp"

#include <algorithm>

#include "cli/device_arguments.hpp"
#include "os/environment.hpp"
#include "os/host.hpp"
#include "text/strings.hpp"

namespace clproof {
namespace {

// Each worker holds a driver and its compiler in memory.
constexpr std::size_t kMostDefaultJobs = 8;
constexpr std::size_t kMostJobs = 256;
constexpr std::size_t kMostRepeats = 10'000;
constexpr double kLongestTimeoutSeconds = 1e7;

constexpr std::string_view kCommonHelp = R"(

Environment (arguments beat it): CL_DEVICE_TYPE, CL_PLATFORM_INDEX, CL_DEVICE_INDEX, CL_WIMPY_MODE,
CL_CONFORMANCE_RESULTS_FILENAME, NO_COLOR.
Exit code: 0 nothing unexpected; 1 a failure, crash, timeout or unexpected pass; 2 bad usage, no such
device or no such case; 77 every case was skipped.)";

Shard parse_shard(const std::string& text) {
  const auto numbers = text::split(text, '/');
  if (numbers.size() != 2) throw cli::UsageError("'" + text + "' does not have the form I/N, as in 2/7");
  const std::size_t count = cli::parse_in_range(numbers[1], 1, kMostShards);
  return {cli::parse_in_range(numbers[0], 1, count), count};
}

double parse_timeout(const std::string& text) {
  const double seconds = text::parse_number<double>(text).value_or(0);
  if (seconds > 0 && seconds <= kLongestTimeoutSeconds) return seconds;
  throw cli::UsageError("'" + text + "' is not a number of seconds above 0 and up to 10000000");
}

std::filesystem::path parse_gtest_output(const std::string& text, const std::string& suite) {
  if (text == "xml") return "test_detail.xml";
  if (!text.starts_with("xml:") || text == "xml:") {
    throw cli::UsageError("'" + text + "' does not have the form xml:FILE");
  }
  return text.substr(4) + (text.ends_with('/') ? suite + ".xml" : "");
}

void add_selection_options(cli::CommandLine& line, RunOptions& options) {
  cli::add_device_arguments(line, options.devices, &options.cases.names);
  line.flag("--all-devices", options.all_devices, "Test every matching device, not only the best");
  line.flag("--list", options.list, "Print the names of the selected cases and stop");
  line.choice("--tier", {kTierNames.begin(), kTierNames.end()}, "How thorough to be (default quick)",
              [&](std::size_t index) { options.settings.tier = static_cast<Tier>(index); });
  cli::add_seed_option(line, "Seed of all drawn data (default 1)", options.settings.seed,
                       &options.seed_is_random);
  line.option("--shard", "I/N", "Run the I-th of N shares of about equal time, I from 1",
              [&](const std::string& text) { options.shard = parse_shard(text); });
  line.flag("-w,--wimpy", options.wimpy, "The same as --tier quick");
}

void add_suite_options(cli::CommandLine& line, RunOptions& options, const Suite& suite) {
  for (const CaseSelector& selector : suite.selectors) {
    line.choice(selector.name, selector.choices, selector.help, [&](std::size_t index) {
      options.cases.conditions[selector.name] = [selector, index](const Case& test) {
        return selector.keeps(test, selector.choices[index]);
      };
    });
  }
  for (const SuiteOption& option : suite.options) {
    std::string& value = options.settings.options[option.name];
    if (option.choices.empty() && option.value_name.empty()) {
      line.flag(option.name, option.help, [&] { value = kFlagIsGiven; });
    } else if (option.choices.empty()) {
      line.option(option.name, option.value_name, option.help, value);
    } else {
      line.choice(option.name, option.choices, option.help,
                  [&](std::size_t index) { value = option.choices[index]; });
    }
  }
}

void add_running_options(cli::CommandLine& line, RunOptions& options) {
  line.number("--jobs", options.jobs, 1, kMostJobs, "Worker processes (default: the cores, at most 8)");
  line.option("--timeout", "SECONDS", "End a case that makes no progress for this long (default 300)",
              [&](const std::string& text) { options.timeout_seconds = parse_timeout(text); });
  line.number("--repeat", options.repeat, 1, kMostRepeats,
              "Run each case N times on the same data; one that ends differently fails");
  line.flag("--no-isolate", options.no_isolate, "Run in this process, for a debugger; a crash ends the run");
  line.flag("--verbose", options.verbose, "Print every case as it ends, with all that it found");
  line.option("--results", "DIR", "Write result files and a journal there", [&](const std::string& text) {
    if (text.empty()) throw cli::UsageError("the value is empty");
    options.results.folder = text;
  });
  line.flag("--resume", options.resume, "Go on from the journal in the results folder");
  line.option("--baseline", "FILE|auto", "Known faults; auto takes the shipped ones of the driver",
              options.baseline);
}

void add_gtest_options(cli::CommandLine& line, RunOptions& options, const std::string& suite) {
  line.option("--gtest_filter", "PATTERNS", "As in GoogleTest: WANTED:...-UNWANTED:...",
              options.cases.gtest_filter);
  line.flag("--gtest_list_tests", options.list_as_gtest, "List the cases in GoogleTest's form");
  line.flag("--gtest_also_run_disabled_tests", options.cases.include_disabled, "Include the disabled cases");
  line.option("--gtest_output", "xml:FILE", "Write JUnit XML there",
              [&](const std::string& text) { options.results.junit = parse_gtest_output(text, suite); });
}

void add_options(cli::CommandLine& line, RunOptions& options, const Suite& suite) {
  add_selection_options(line, options);
  add_suite_options(line, options, suite);
  add_running_options(line, options);
  add_gtest_options(line, options, suite.name);
}

}  // namespace

bool is_flag_of_every_suite(const std::string& word) {
  const Suite any = with_routes({});
  RunOptions unused;
  cli::CommandLine line("", "", "");
  add_options(line, unused, any);
  return line.has_flag(word);
}

std::optional<RunOptions> parse_run_options(const Suite& suite, int argc, const char* const* argv) {
  RunOptions options{.command = {argv, argv + argc},
                     .variable_prefixes = suite.variable_prefixes,
                     .cores = os::usable_cores()};
  options.jobs = std::min(options.cores, kMostDefaultJobs);

  cli::CommandLine line(suite.name, suite.description,
                        "Examples:\n" + text::indent(suite.examples, "  ") + std::string(kCommonHelp));
  add_options(line, options, suite);
  if (!line.parse(argc, argv)) return std::nullopt;

  std::erase_if(options.settings.options, [](const auto& option) { return option.second.empty(); });
  for (const auto& option : suite.options)
    options.verbose =
        options.verbose || (option.implies_verbose && options.settings.options.contains(option.name));
  for (const auto& option : suite.options) {
    if (!option.replaces_subject || !options.settings.options.contains(option.name)) continue;
    if (options.cases.names.empty() && options.cases.gtest_filter.empty())
      throw cli::UsageError(option.name + " needs the NAME of a case");
    options.baseline.clear();
  }
  // CL_WIMPY_MODE needs no code: quick is the default, and --tier beats a variable.
  if (options.wimpy && options.settings.tier != Tier::kQuick)
    throw cli::UsageError("--wimpy contradicts --tier");
  if (options.resume && options.results.folder.empty()) throw cli::UsageError("--resume needs --results DIR");
  options.devices.take_environment();
  options.results.khronos = os::variable(kKhronosResultsVariable);
  return options;
}

}  // namespace clproof
