#include "runner/suite.hpp"

#include <array>
#include <ctime>
#include <iostream>
#include <map>

#include "cli/program.hpp"
#include "runner/interrupt.hpp"
#include "runner/supervisor.hpp"
#include "runner/worker.hpp"

namespace clproof {
namespace {

std::string utc_now() {
  const std::time_t now = std::time(nullptr);
  std::tm parts{};
  std::array<char, 32> text{};
  return {text.data(), std::strftime(text.data(), text.size(), "%FT%TZ", gmtime_r(&now, &parts))};
}

void list_cases(const std::vector<Unit>& units, bool as_gtest) {
  const Case* previous = nullptr;
  for (const Unit& unit : units) {
    if (unit.test == previous) continue;
    const std::string& name = unit.test->name;
    if (as_gtest && (previous == nullptr || group_of(previous->name) != group_of(name))) {
      std::cout << group_of(name) << ".\n";
    }
    std::cout << (as_gtest ? "  " + std::string(variant_of(name)) : name) << '\n';
    previous = unit.test;
  }
}

int test_devices(const Suite& suite, const Registry& registry, const RunOptions& options,
                 const std::vector<Unit>& units) {
  const std::vector<DeviceRecord> devices = choose_devices(options);
  std::optional<DeferredInterrupts> deferred;
  if (!options.no_isolate) deferred.emplace();

  Console console;
  StatusCounts counts;
  for (const DeviceRecord& device : devices) {
    const RunRecord run{.suite = suite.name,
                        .version = std::string(cli::version()),
                        .command = options.command,
                        .started = utc_now(),
                        .device = device,
                        .settings = options.settings,
                        .shard = options.shard};
    Ledger ledger(options, run, units, console);
    run_cases(registry, options, ledger, console);
    for (const auto& result : ledger.close().cases) counts.add(result.status);
    if (interrupt_is_pending()) break;
  }
  const bool interrupted = interrupt_is_pending();
  if (interrupted) {
    console.print(options.results.folder.empty() ? "Interrupted."
                                                 : "Interrupted; --resume goes on from here.");
  }
  console.print(counts.closing_lines());
  return interrupted ? cli::kExitFailure : counts.exit_code();
}

}  // namespace

int run_suite(const Suite& suite, int argc, const char* const* argv) {
  return cli::run_program(suite.name, [&] {
    const auto options = parse_run_options(suite, argc, argv);
    if (!options) return cli::kExitSuccess;
    Registry registry;
    suite.register_cases(registry, options->settings);
    if (is_worker()) {
      serve_supervisor(registry, *options);
      return cli::kExitSuccess;
    }

    const auto units =
        units_of(select_cases(registry, options->cases, options->settings.tier), options->shard);
    if (options->list || options->list_as_gtest) {
      list_cases(units, options->list_as_gtest);
      return cli::kExitSuccess;
    }
    return test_devices(suite, registry, *options, units);
  });
}

}  // namespace clproof
