#include "transform_checks/kernel_choice.hpp"

#include <algorithm>
#include <utility>

namespace clproof {
namespace {

Blame blame_for(const std::string& case_name, const Settings& settings) {
  if (is_tuned(case_name)) return Blame::only("clproof", "tuned");
  const std::string library = settings.option("--library");
  return library.empty() || library == "clproof" ? Blame() : Blame::driver_or(library);
}

}  // namespace

Suite with_kernel_choice(Suite suite) {
  suite.selectors.push_back({"--kernels",
                             {"portable", "tuned"},
                             "Only the cases with these kernels",
                             [](const Case& test, const std::string& choice) {
                               return is_tuned(test.name) == (choice == "tuned");
                             }});
  suite.options.push_back(
      {.name = "--schedule", .help = "Kernels shaped for this kind of device", .choices = {"gpu", "cpu"}});
  suite.variable_prefixes.emplace_back("CLFFT_");
  suite.register_cases = [register_own = suite.register_cases](Registry& registry, const Settings& settings) {
    Registry own;
    register_own(own, settings);
    for (Case test : own.cases()) {
      test.blame = blame_for(test.name, settings);
      registry.add(std::move(test));
    }
  };
  return suite;
}

fft::Options library_options(const CaseContext& context, fft::Schedule usual) {
  fft::Options options{.kernels = is_tuned(context.name) ? fft::Kernels::kTuned : fft::Kernels::kPortable,
                       .schedule = usual,
                       .cache = nullptr};
  if (const std::string schedule = context.settings.option("--schedule"); !schedule.empty()) {
    options.schedule = schedule == "cpu" ? fft::Schedule::kCpu : fft::Schedule::kGpu;
  }
  if (is_tuned(context.name) && !fft::has_tuned_kernels(context.device.id, options.schedule)) {
    throw SkipCase("there are no tuned kernels for this device and schedule");
  }
  return options;
}

void add_portable_and_tuned(Registry& registry, Case portable, Tier tuned_tier) {
  Case tuned = portable;
  tuned.name += kTunedSuffix;
  tuned.tier = std::max(tuned.tier, tuned_tier);
  registry.add(std::move(portable));
  registry.add(std::move(tuned));
}

void add_kernel_arguments(cli::CommandLine& command_line, fft::Options& options) {
  command_line.choice("--kernels", {"portable", "tuned"}, "Which kernels to use (default: tuned)",
                      [&options](std::size_t choice) {
                        options.kernels = choice == 0 ? fft::Kernels::kPortable : fft::Kernels::kTuned;
                      });
  command_line.choice("--schedule", {"gpu", "cpu"}, "The shape of the kernels (default: by device type)",
                      [&options](std::size_t choice) {
                        options.schedule = choice == 0 ? fft::Schedule::kGpu : fft::Schedule::kCpu;
                      });
}

}  // namespace clproof
