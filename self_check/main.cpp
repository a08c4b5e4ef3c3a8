#include <array>
#include <iostream>
#include <set>

#include "checks.hpp"
#include "cli/device_arguments.hpp"
#include "text/escape.hpp"

namespace clproof::self_check {
namespace {

constexpr const char* kFooter = R"(Examples:
  scripts/self_check
  scripts/self_check --only faults --seed random gpu

Exit code: 0 every check held; 1 one did not; 2 bad usage or no such device.)";

int run(int argc, const char* const* argv) {
  const Words names{"faults", "weak", "calls", "masked"};
  constexpr std::array kChecks{plant_faults, weaken_device, fail_each_call, plant_beside_known_faults};

  ocl::DeviceFilter filter;
  std::uint64_t seed = 1;
  Choice choice;
  std::set<std::size_t> only;
  cli::CommandLine line("self_check", "Tries clproof on a driver that is made faulty, weak or unreliable.",
                        kFooter);
  cli::add_device_arguments(line, filter);
  cli::add_seed_option(line, "Seed of the targets (default 1)", seed);
  line.number("--sample", choice.sample, 1, 1000,
              "Only so many faults, weak runs, failed calls in each suite, and functions with known faults");
  line.choice("--only", names,
              "Planted faults, a weaker device, failed calls, or new faults beside known ones",
              [&](std::size_t index) { only.insert(index); });
  line.option("--kind", "TEXT",
              "Plant only the faults whose kind holds this text; with --only masked, whose function does",
              choice.kind);
  if (!line.parse(argc, argv)) return cli::kExitSuccess;
  filter.take_environment();
  if (!choice.kind.empty() && only.empty()) only = {0};

  const ocl::DeviceEntry device = ocl::select_device(filter);
  const ocl::DeviceFacts facts = ocl::read_device_facts(device.id);
  std::cout << "self_check on " << text::printable_line(ocl::one_line(device)) << ", seed " << seed
            << std::endl;
  Bench bench(ocl::selector(device));
  std::string summaries;
  bool held = true;
  for (std::size_t i = 0; i < kChecks.size(); ++i) {
    if (!only.empty() && !only.contains(i)) continue;
    const Score score = kChecks.at(i)(bench, facts, Random(seed, names[i]), choice);
    summaries += score.summary + "\n";
    held = held && score.holds();
  }
  std::cout << '\n' << summaries;
  return held ? cli::kExitSuccess : cli::kExitFailure;
}

}  // namespace
}  // namespace clproof::self_check

int main(int argc, char** argv) {
  return clproof::cli::run_program("self_check", [&] { return clproof::self_check::run(argc, argv); });
}
