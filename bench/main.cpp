#include <fmt/format.h>

#include <algorithm>
#include <cstdio>
#include <optional>

#include "cli/device_arguments.hpp"
#include "clproof/fft/calibration.hpp"
#include "libraries.hpp"
#include "measure.hpp"
#include "os/environment.hpp"
#include "text/escape.hpp"
#include "text/files.hpp"
#include "text/strings.hpp"
#include "text/units.hpp"
#include "transform_checks/kernel_choice.hpp"

namespace clproof::bench {
namespace {

constexpr std::size_t kGpuMiB = 512;
constexpr std::size_t kCpuMiB = 8;

constexpr const char* kExamples = R"(Examples:
  fft_bench gpu --csv standard.csv --svg standard.svg
  fft_bench c2c,f32,512x512 r2c,f64,1009,batch=100 --libraries clproof,vkfft
  fft_bench --random 40 --seed 7
  fft_bench gpu --calibrate
  fft_bench --set huge --no-scratch)";

struct Arguments {
  std::vector<std::string> problems;
  std::string libraries;
  std::size_t mebibytes = 0;  // 0: by the device's type
  std::string csv;
  std::string svg;
  bool planning = false;
  bool list = false;
  bool calibrates = false;
  Method method;
  ocl::DeviceFilter devices;
};

std::optional<Arguments> parse_arguments(int argc, const char* const* argv) {
  Arguments arguments;
  std::size_t random_count = 0;
  std::uint64_t seed = 1;
  const auto add = [&](const std::vector<std::string>& texts) {
    arguments.problems.insert(arguments.problems.end(), texts.begin(), texts.end());
  };
  cli::CommandLine line("fft_bench", "Times clproof beside other libraries and a copy kernel.", kExamples);
  line.choice("--set", set_names(), "Add a set of problems (default: standard)",
              [&](std::size_t set) { add(problem_set(set_names()[set])); });
  line.number("--random", random_count, 1, 100000,
              "Add this many random problems; with --mib they are in place and fill that");
  cli::add_seed_option(line, "Their seed (default 1)", seed);
  line.option("--libraries", "A,B,...",
              "Of clproof, cufft, vkfft, clfft, fftw and mkl (default: all that suit the device)",
              arguments.libraries);
  line.number("--mib", arguments.mebibytes, 1, 1 << 20,
              "MiB that a batch fills (default: 512, or 8 on a CPU)");
  line.number("--samples", arguments.method.samples, 1, 10000, "Samples for each median (default 5)");
  line.flag("--no-scratch", arguments.method.options.no_scratch, "Set CLFFT_REQUEST_LIB_NOMEMALLOC");
  line.choice(
      "--effort", {"estimate", "measure", "patient"}, "How clproof chooses its plans (default: estimate)",
      [&](std::size_t effort) { arguments.method.options.effort = static_cast<fft::Effort>(effort); });
  line.flag("--calibrate", arguments.calibrates,
            "Fit clproof's cost model to the device in about a minute, and keep it if it helps");
  line.option("--profile", "TEXT", "Plan with the figures that --calibrate has printed",
              arguments.method.options.profile);
  line.flag("--planning", arguments.planning, "Plan with empty caches, and then again from those on disk");
  line.option("--csv", "FILE", "Write every figure", arguments.csv);
  line.option("--svg", "FILE", "Draw a chart", arguments.svg);
  line.flag("--list", arguments.list, "Print the problems and stop");
  add_kernel_arguments(line, arguments.method.options);
  cli::add_device_arguments(line, arguments.devices, &arguments.problems, "A problem's text");
  if (!line.parse(argc, argv)) return std::nullopt;

  arguments.devices.take_environment();
  add(random_problems(random_count, seed, arguments.mebibytes == 0 ? kGpuMiB << 20 : 0));
  if (arguments.problems.empty() && !arguments.calibrates) add(problem_set("standard"));
  return arguments;
}

std::vector<Workload> make_workloads(const Arguments& arguments, const ocl::DeviceFacts& facts) {
  const std::size_t usual =
      std::min<std::size_t>((facts.is_cpu() ? kCpuMiB : kGpuMiB) << 20, facts.max_allocation_bytes / 2);
  std::vector<Workload> workloads;
  for (const std::string& problem : arguments.problems) {
    const Workload& added = workloads.emplace_back(
        make_workload(problem, arguments.mebibytes == 0 ? usual : arguments.mebibytes << 20));
    if (const std::size_t bytes = std::max(added.input_bytes, added.output_bytes);
        bytes > facts.max_allocation_bytes) {
      throw cli::UsageError(fmt::format("{} needs {}, and the device allocates at most {}", problem,
                                        text::format_bytes(bytes),
                                        text::format_bytes(facts.max_allocation_bytes)));
    }
  }
  return workloads;
}

bool has_own_failure(const Results& results) {
  return std::ranges::any_of(results.rows, [&](const Row& row) {
    for (std::size_t library = 0; library < row.entries.size(); ++library) {
      const Outcome outcome = row.entries[library].outcome;
      if (results.libraries[library] == "clproof" && outcome != Outcome::kTimed &&
          outcome != Outcome::kRefused)
        return true;
    }
    return false;
  });
}

// Otherwise every problem would be listed as refused.
void check_profile(const ocl::OpenDevice& device, const fft::Options& options) try {
  if (!options.profile.empty()) fft::outline(device.id, fft::Problem{.lengths = {2}}, options);
} catch (const fft::Error& error) {
  throw cli::UsageError(fmt::format("--profile: {}", error.what()));
}

void calibrate(const ocl::OpenDevice& device, fft::Options& options) {
  fmt::print("Calibrating {}, for about a minute.\n", text::printable_line(device.facts.name));
  std::fflush(stdout);
  const fft::Calibration calibration = fft::calibrate(device.context.get(), device.id, options);
  fmt::print("{}\nOn {} kernels, the cost model's median error went from {:.1f}% to {:.1f}%.\n",
             calibration.profile, calibration.kernels, 100 * calibration.error_before,
             100 * calibration.error_after);
  fmt::print("The plans that it changes take {:.2f} times as long, so it is {}.\n", calibration.time_share,
             calibration.is_better() ? "kept as wisdom" : "not kept");
  if (calibration.is_better()) options.profile = calibration.profile;
}

int run_bench(Arguments arguments) {
  if (arguments.list) {
    fmt::print("{}\n", text::join(arguments.problems, "\n"));
    return cli::kExitSuccess;
  }
  if (arguments.method.options.no_scratch) os::set_variable("CLFFT_REQUEST_LIB_NOMEMALLOC", "1");
  std::optional<text::TemporaryFolder> cache;
  if (arguments.planning) {
    arguments.method.cache_folder = cache.emplace().file("clproof");
    // The drivers' own caches start empty too, and then work as they do for an application.
    for (const char* variable : {"CUDA_CACHE_PATH", "POCL_CACHE_DIR", "MESA_SHADER_CACHE_DIR"}) {
      os::set_variable(variable, cache->file(variable));
    }
  }
  const ocl::OpenDevice device(ocl::select_device(arguments.devices).id);
  const std::vector<Workload> workloads = make_workloads(arguments, device.facts);
  check_profile(device, arguments.method.options);
  if (arguments.calibrates) calibrate(device, arguments.method.options);
  if (workloads.empty()) return cli::kExitSuccess;
  Results results{fmt::format("{}, driver {}", device.facts.name, device.facts.driver_version),
                  choose_libraries(arguments.libraries, device)};

  // After every row, so that the rows so far survive a crash in a library.
  const auto save = [&] {
    std::fflush(stdout);
    if (!arguments.csv.empty()) text::replace_file(arguments.csv, to_csv(results));
    if (!arguments.svg.empty()) text::replace_file(arguments.svg, to_svg(results));
  };
  const std::size_t name_width =
      std::max<std::size_t>(8, std::ranges::max(arguments.problems, {}, &std::string::size).size());
  fmt::print("{}", table_heading(results, name_width));
  save();
  for (const Workload& workload : workloads) {
    results.rows.push_back(measure(device, workload, results.libraries, arguments.method));
    fmt::print("{}", table_row(results, results.rows.back(), name_width));
    save();
  }
  fmt::print("{}", summary(results));
  return has_own_failure(results) ? cli::kExitFailure : cli::kExitSuccess;
}

}  // namespace
}  // namespace clproof::bench

int main(int argc, char** argv) {
  using namespace clproof;
  return cli::run_program("fft_bench", [&] {
    auto arguments = bench::parse_arguments(argc, argv);
    return arguments ? bench::run_bench(std::move(*arguments)) : cli::kExitSuccess;
  });
}
