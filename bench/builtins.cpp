// Times long runs of test_builtins, beside a yardstick for the host.

#include <fmt/format.h>

#include <algorithm>
#include <bit>
#include <cmath>
#include <cstdio>
#include <future>
#include <stdexcept>

#include "cli/command_line.hpp"
#include "cli/device_arguments.hpp"
#include "os/clock.hpp"
#include "os/host.hpp"
#include "os/process.hpp"
#include "published_inputs.hpp"
#include "report/stored_runs.hpp"
#include "text/escape.hpp"
#include "text/files.hpp"
#include "text/table.hpp"
#include "text/units.hpp"
#include "transform_checks/timing.hpp"

namespace clproof {
namespace {

using Words = std::vector<std::string>;

// `runner` starts the program, and returns its exit code.
template <class Runner>
RunRecord run_suite(Words words, const Words& device, Runner runner) {
  const text::TemporaryFolder folder;
  words.insert(words.begin(), {os::program_folder() / "test_builtins", "--results", folder.path()});
  words.insert(words.end(), device.begin(), device.end());
  std::fflush(stdout);
  if (runner({words}) != 0)
    throw std::runtime_error(words.at(3) + " did not pass, so the figures mean nothing");
  return load_runs(folder.path()).at(0).run;
}

void show_inputs_per_second(const RunRecord& run, double seconds, const Words& /*device*/) {
  const Findings& findings = run.cases.at(0).findings;
  const double millions =
      static_cast<double>(findings.compared) / static_cast<double>(findings.widths.size()) / 1e6;
  fmt::print("{:.0f} million inputs at each width, {:.0f} million a second\n", millions, millions / seconds);
}

std::string case_of(const PublishedInput& published) {
  return std::string(published.function) + ".double_accuracy";
}

Words search_arguments() {
  Words words;
  for (const PublishedInput& published : kPublishedInputs) words.push_back(case_of(published));
  words.insert(words.end(), {"--tier", "standard", "--seed", "random", "--baseline", "auto"});
  return words;
}

double worst_error_of(const RunRecord& run, const std::string& name) {
  const auto result = std::ranges::find(run.cases, name, &CaseResult::name);
  if (result == run.cases.end() || !result->findings.worst)
    throw std::runtime_error(name + " measured no error");
  return result->findings.worst->error;
}

void compare_with_published(const RunRecord& run, double /*seconds*/, const Words& device) {
  std::vector<std::future<RunRecord>> points;
  for (const PublishedInput& published : kPublishedInputs) {
    const Words words{case_of(published), std::string("--input=") + published.operands, "--baseline", "auto"};
    points.push_back(std::async(std::launch::async, [words, &device] {
      return run_suite(words, device,
                       [](const os::Command& command) { return os::execute_quietly(command).exit.code(); });
    }));
  }
  constexpr auto kRight = text::Table::Align::kRight;
  text::Table table(
      {{"function"}, {"found", kRight, 9}, {"at the published input", kRight, 24}, {"ratio", kRight, 7}});
  std::size_t close = 0;
  for (std::size_t k = 0; k < points.size(); ++k) {
    const PublishedInput& published = kPublishedInputs.at(k);
    const double found = worst_error_of(run, case_of(published));
    const double known = worst_error_of(points[k].get(), case_of(published));
    close += found >= 0.97 * known ? 1 : 0;
    table.add_row({published.function, fmt::format("{:.4g}", found), fmt::format("{:.4g}", known),
                   fmt::format("{:.3f}", found / known)});
  }
  fmt::print("\n{}{} of {} are within 3% or larger.\n", table.text(), close, points.size());
}

struct Benchmark {
  std::string name;
  Words arguments;  // of test_builtins; none for the yardstick
  void (*show_more)(const RunRecord& run, double seconds, const Words& device) = nullptr;
};

std::vector<Benchmark> benchmarks() {
  return {
      {"libm", {}},
      {"exp", {"exp.float_accuracy", "--tier", "full"}},
      {"sin", {"sin.float_accuracy", "--tier", "full", "--widths", "1"}},
      {"doubles", {"exp.double_accuracy", "--tier", "full", "--baseline", "auto"}, show_inputs_per_second},
      {"search", search_arguments(), compare_with_published}};
}

// The C library's double exp of every float, on one thread.
void run_yardstick() {
  std::uint64_t checksum = 0;
  for (std::uint64_t bits = 0; bits >> 32 == 0; ++bits) {
    checksum ^= std::bit_cast<std::uint64_t>(
        std::exp(double{std::bit_cast<float>(static_cast<std::uint32_t>(bits))}));
  }
  fmt::print("checksum {:#x}\n", checksum);
}

// The device is left for test_builtins to find, so that this process holds no driver open while it is timed.
Words words_of(const ocl::DeviceFilter& filter) {
  Words words;
  if (filter.platform_index) words.push_back(fmt::format("pid{}", *filter.platform_index));
  if (filter.device_index) words.push_back(fmt::format("id{}", *filter.device_index));
  if (filter.type == CL_DEVICE_TYPE_ALL) {
    words.emplace_back("all");
  } else if (filter.type == CL_DEVICE_TYPE_DEFAULT) {
    words.emplace_back("default");
  } else if (filter.type) {
    words.push_back(ocl::type_name(*filter.type));
  }
  if (!filter.text.empty()) words.push_back("--device=" + filter.text);
  return words;
}

std::vector<Benchmark> benchmarks_named(const std::vector<std::string>& names) {
  const std::vector<Benchmark> all = benchmarks();
  std::vector<Benchmark> chosen;
  for (const std::string& name : names) {
    const auto found = std::ranges::find(all, name, &Benchmark::name);
    if (found == all.end())
      throw cli::UsageError("'" + text::printable_line(name) + "' is neither a benchmark nor a device");
    chosen.push_back(*found);
  }
  return names.empty() ? all : chosen;
}

int run(int argc, const char* const* argv) {
  std::vector<std::string> names;
  ocl::DeviceFilter device;
  cli::CommandLine command_line("builtins_bench", "Times long runs of test_builtins.",
                                "Examples:\n  builtins_bench exp sin gpu\n  builtins_bench libm exp cpu\n\n"
                                "exp: all 2^32 floats at six widths. sin: the same, scalar. libm: the C "
                                "library's double exp of them, on one\n"
                                "thread. doubles: the full tier of double exp. search: the standard tier of "
                                "28 double functions, beside\n"
                                "the errors at the worst inputs that are published for CUDA.");
  std::size_t jobs = 0;
  command_line.number("--jobs", jobs, 1, 1024, "Worker processes (default: as in test_builtins)");
  cli::add_device_arguments(command_line, device, &names,
                            "Any of libm, exp, sin, doubles and search (default: all)");
  if (!command_line.parse(argc, argv)) return cli::kExitSuccess;

  constexpr auto kRight = text::Table::Align::kRight;
  text::Table table({{"benchmark"}, {"wall s", kRight, 9}, {"processor s", kRight, 12}});
  for (const Benchmark& benchmark : benchmarks_named(names)) {
    const double used = os::processor_seconds();
    RunRecord record;
    const double wall = seconds_of([&] {
      if (benchmark.arguments.empty()) return run_yardstick();
      Words words = benchmark.arguments;
      if (jobs != 0) words.push_back(fmt::format("--jobs={}", jobs));
      record = run_suite(words, words_of(device),
                         [](const os::Command& command) { return os::execute(command).code(); });
    });
    table.add_row(
        {benchmark.name, fmt::format("{:.1f}", wall), fmt::format("{:.1f}", os::processor_seconds() - used)});
    if (benchmark.show_more != nullptr) benchmark.show_more(record, wall, words_of(device));
  }
  fmt::print("\n{}The largest process took {}.\n", table.text(),
             text::format_bytes(os::largest_child_bytes()));
  return cli::kExitSuccess;
}

}  // namespace
}  // namespace clproof

int main(int argc, char** argv) {
  return clproof::cli::run_program("builtins_bench", [&] { return clproof::run(argc, argv); });
}
