#include "runner/suite.hpp"

#include <algorithm>
#include <iostream>
#include <system_error>

#include "cli/program.hpp"
#include "os/clock.hpp"
#include "os/signals.hpp"
#include "runner/supervisor.hpp"
#include "runner/worker.hpp"
#include "text/units.hpp"

namespace clproof {
namespace {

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

std::vector<DeviceRecord> choose_devices_or_abandon(const RunOptions& options, ResultsFolder& folder) try {
  return choose_devices(options);
} catch (const cli::UsageError&) {
  throw;
} catch (const std::exception&) {
  // An earlier driver's results must not pass for this one's.
  folder.abandon();
  throw;
}

int test_devices(const Suite& suite, const Registry& registry, const RunOptions& options,
                 const std::vector<const Case*>& cases) {
  Console console(options.verbose);
  ResultsFolder folder(options, console);
  const std::vector<DeviceRecord> devices = choose_devices_or_abandon(options, folder);
  std::optional<os::DeferredInterrupts> deferred;
  if (!options.no_isolate) deferred.emplace();

  // A suite's option may replace its cases, of which a baseline may name any.
  Registry all_cases;
  suite.register_cases(all_cases, {});
  for (const Case& test : registry.cases()) {
    if (!all_cases.has(test.name)) all_cases.add(test);
  }

  StatusCounts counts;
  std::size_t unfinished = 0;
  for (const DeviceRecord& device : devices) {
    RunRecord run{.suite = suite.name,
                  .version = std::string(cli::version()),
                  .command = options.command,
                  .started = os::utc_now(),
                  .device = device,
                  .settings = options.settings,
                  .shard = options.shard,
                  .repeat = options.repeat};
    if (options.shard.count > 1) std::ranges::transform(cases, std::back_inserter(run.selected), &Case::name);
    Ledger ledger(options, run, units_of(cases, options.shard), all_cases, folder, console);
    try {
      run_cases(registry, options, ledger, console);
    } catch (const std::system_error& error) {
      if (options.results.folder.empty()) throw;
      throw std::runtime_error(std::string(error.what()) +
                               "; the journal has the results so far, and --resume goes on from there");
    }
    for (const auto& result : ledger.close().cases) counts.add(result.status);
    unfinished += ledger.run().unfinished.size();
    if (os::interrupt_is_pending()) break;
  }
  const bool interrupted = os::interrupt_is_pending();
  if (interrupted) {
    console.print(options.results.folder.empty() ? "Interrupted."
                                                 : "Interrupted; --resume goes on from here.");
  } else if (unfinished != 0) {
    console.print(text::count_of(unfinished, "case") + " could not be judged, for the reasons above" +
                  (options.results.folder.empty() ? "." : "; --resume tries again."));
  }
  console.print(counts.closing_lines());
  return interrupted || unfinished != 0 ? cli::kExitFailure : counts.exit_code();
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

    const auto cases = select_cases(registry, options->cases, options->settings.tier);
    if (options->list || options->list_as_gtest) {
      list_cases(units_of(cases, options->shard), options->list_as_gtest);
      return cli::kExitSuccess;
    }
    return test_devices(suite, registry, *options, cases);
  });
}

}  // namespace clproof
