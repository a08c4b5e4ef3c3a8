// Times exhaustive sweeps of test_builtins, beside a yardstick for the host.

#include <fmt/core.h>

#include <algorithm>
#include <bit>
#include <cmath>
#include <cstdio>
#include <stdexcept>

#include "cli/command_line.hpp"
#include "cli/device_arguments.hpp"
#include "os/clock.hpp"
#include "os/host.hpp"
#include "os/process.hpp"
#include "text/escape.hpp"
#include "text/table.hpp"
#include "text/units.hpp"
#include "transform_checks/timing.hpp"

namespace clproof {
namespace {

struct Benchmark {
  std::string name;
  std::vector<std::string> arguments;  // of test_builtins; none for the yardstick
};

std::vector<Benchmark> benchmarks() {
  return {{"libm", {}},
          {"exp", {"exp.float_accuracy", "--tier", "full"}},
          {"sin", {"sin.float_accuracy", "--tier", "full", "--widths", "1"}}};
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
std::vector<std::string> words_of(const ocl::DeviceFilter& filter) {
  std::vector<std::string> words;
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

void run_suite(const Benchmark& benchmark, const std::vector<std::string>& device) {
  std::vector<std::string> command{os::program_folder() / "test_builtins"};
  command.insert(command.end(), benchmark.arguments.begin(), benchmark.arguments.end());
  command.insert(command.end(), device.begin(), device.end());
  std::fflush(stdout);
  if (os::execute({command}).code() != 0) {
    throw std::runtime_error("the sweep of " + benchmark.name + " did not pass, so its time means nothing");
  }
}

int run(int argc, const char* const* argv) {
  std::vector<std::string> names;
  ocl::DeviceFilter device;
  cli::CommandLine command_line(
      "builtins_bench", "Times test_builtins on all 2^32 floats.",
      "Examples:\n  builtins_bench exp sin gpu\n  builtins_bench libm exp cpu\n\n"
      "exp: at six widths. sin: scalar. libm: the C library's double exp on one thread.");
  cli::add_device_arguments(command_line, device, &names, "Any of libm, exp and sin (default: all)");
  if (!command_line.parse(argc, argv)) return cli::kExitSuccess;

  constexpr auto kRight = text::Table::Align::kRight;
  text::Table table({{"benchmark"}, {"wall s", kRight, 9}, {"processor s", kRight, 12}});
  for (const Benchmark& benchmark : benchmarks_named(names)) {
    const double used = os::processor_seconds();
    const double wall = seconds_of(
        [&] { benchmark.arguments.empty() ? run_yardstick() : run_suite(benchmark, words_of(device)); });
    table.add_row(
        {benchmark.name, fmt::format("{:.1f}", wall), fmt::format("{:.1f}", os::processor_seconds() - used)});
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
