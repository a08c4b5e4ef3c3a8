#include "runner/ledger.hpp"

#include <algorithm>
#include <system_error>
#include <utility>

#include "baseline/index.hpp"
#include "cases/compiler.hpp"
#include "cli/program.hpp"
#include "runner/overload_search.hpp"
#include "runner/rerun.hpp"

namespace clproof {

Ledger::Ledger(const RunOptions& options, RunRecord run, const std::vector<Unit>& units,
               const Registry& all_cases, ResultsFolder& folder, Console& console)
    : options_(options),
      console_(console),
      run_(std::move(run)),
      paths_(options.all_devices ? options.results.for_device(run_.device) : options.results) {
  load_baseline();
  // Not sooner: bad usage changes nothing, and the baseline may be the earlier run's results.csv.
  folder.claim();
  JournalContents resumed = options.resume ? resume() : JournalContents();
  std::vector<CaseResult>& earlier = resumed.run.cases;
  std::erase_if(earlier, [&](const CaseResult& result) {
    return all_cases.has(result.name) && !can_reuse(all_cases.at(result.name), result);
  });
  std::map<std::pair<std::string, std::size_t>, const CaseResult*> earlier_by_unit;
  for (const auto& result : earlier) {
    for (const std::size_t part : result.parts_done) earlier_by_unit[{result.name, part}] = &result;
  }
  for (const Unit& unit : units) {
    const auto [entry, is_new] = entries_.try_emplace(unit.test->name);
    if (is_new) order_.push_back(unit.test->name);
    entry->second.result = {.name = unit.test->name,
                            .parts = unit.test->parts,
                            .topic = unit.test->topic,
                            .blame = unit.test->blame};
    ++entry->second.units_left;
  }

  try {
    if (!paths_.folder.empty()) journal_.emplace(paths_.folder, run_, earlier);
    // Written at once, so a bad path costs no time and an older run's files cannot pass for this one's.
    write_files();
  } catch (const std::system_error& error) {
    throw cli::UsageError(error.what());
  }

  console_.begin(run_, order_.size());
  remark_on_baseline(all_cases);
  for (const Unit& unit : units) {
    const auto found = earlier_by_unit.find({unit.test->name, unit.part});
    const bool is_done = found != earlier_by_unit.end();
    // A finished case stays in its pack's program, so that the others meet the faults of an unbroken run. One
    // that crashed would crash the pack again, and another would get the blame.
    const bool had_incident = is_done && !found->second->findings.faults.empty();
    units_.push_back(
        {unit.test, unit.part, had_incident || has_known_incident(known_faults(*unit.test)), is_done});
    if (is_done) add_unit_result(*unit.test, *found->second);
  }
  units_to_run_ = std::ranges::count(units_, false, &Unit::is_done);
  if (options.resume)
    console_.print(describe_resumption(resumed, units.size() - units_to_run_, units_to_run_));
}

void Ledger::load_baseline() {
  run_.baseline = options_.baseline == "auto"
                      ? find_baseline(shipped_baselines_folder(), run_.suite, run_.device).string()
                      : options_.baseline;
  if (!run_.baseline.empty()) baseline_ = Baseline::read(run_.baseline).for_device(run_.device.name);
}

void Ledger::remark_on_baseline(const Registry& all_cases) {
  if (options_.baseline == "auto" && run_.baseline.empty())
    console_.print("--baseline auto found no baseline of this suite for this driver, so every fault is new.");
  for (const std::string& line : baseline_.warnings(run_.suite, all_cases))
    console_.print("warning: baseline " + line);
}

std::vector<KnownFault> Ledger::known_faults(const Case& test) const {
  std::vector<KnownFault> known = baseline_.faults_of(run_.suite, test.name, test.topic);
  // A suite's own options may narrow the inputs to those of a fault.
  const bool may_be_narrowed = std::ranges::any_of(run_.settings.options, [](const auto& option) {
    return option.first != kBuildOptionsOption && option.first != kSpirvOption;
  });
  for (KnownFault& fault : known) fault.scope.share = may_be_narrowed ? 1 : fault.scope.share;
  return known;
}

bool Ledger::is_news(const Case& test, CaseResult result) const {
  result.known = known_faults(test);
  result.expected = baseline_.expectation_of(test.name);
  result.conclude();
  return outcome_of(result.status) == Outcome::kFailed;
}

// Evidence is sorted by the known faults while it is gathered. Under others, a known fault could look new.
bool Ledger::can_reuse(const Case& test, CaseResult result) const {
  const std::vector<KnownFault> known = known_faults(test);
  if (known.empty() || known == result.known || !result.findings.failed()) return true;
  result.known = known;
  result.conclude();
  return result.status == Status::kExpectedFail;
}

JournalContents Ledger::resume() {
  auto before = Journal::read(paths_.folder);
  if (!before) return {};
  // The same command line must be able to resume itself.
  if (options_.seed_is_random) run_.settings.seed = before->run.settings.seed;
  require_same_run(before->run, run_);
  if (!before->run.cases.empty()) run_.started = before->run.started;
  if (before->run.version != run_.version) drop_unfinished_sweeps(*before);
  // The reproducers that still apply are written again from the journal.
  remove_reproducers(paths_.folder);
  return std::move(*before);
}

double Ledger::share_done(double units_under_way) const {
  return (static_cast<double>(units_recorded_) + units_under_way) / static_cast<double>(units_to_run_);
}

void Ledger::note_start(const Unit& unit) {
  if (journal_) journal_->note_start(unit.test->name, unit.part);
}

void Ledger::record(const Unit& unit, CaseResult result) {
  result.name = unit.test->name;
  result.parts = unit.test->parts;
  result.parts_done = {unit.part};
  result.blame = unit.test->blame;
  result.status = result.own_status();
  result.known = known_faults(*unit.test);
  result.complete_evidence();
  if (journal_) journal_->note_result(result);
  ++units_recorded_;
  add_unit_result(*unit.test, result);
  if (Clock::now() >= next_write_) write_files();
}

void Ledger::add_unit_result(const Case& test, const CaseResult& result) {
  auto& [units_left, whole] = entries_.at(test.name);
  whole.merge(result);
  if (--units_left != 0) return;
  whole.known = known_faults(test);
  whole.expected = baseline_.expectation_of(test.name);
  whole.conclude();
  if (outcome_of(whole.status) == Outcome::kFailed || whole.status == Status::kExpectedFail) {
    whole.rerun = rerun_command(options_, run_, test, whole.findings);
  }
  console_.show(whole);
}

void Ledger::write_files() {
  const auto now = Clock::now();
  run_.seconds = std::chrono::duration<double>(now - started_).count();
  run_.cases.clear();
  run_.unfinished.clear();
  for (const auto& name : order_) {
    const Entry& entry = entries_.at(name);
    if (entry.units_left == 0) {
      run_.cases.push_back(entry.result);
    } else {
      run_.unfinished.push_back(name);
    }
  }
  write_result_files(paths_, {run_});
  // Often enough that a killed run leaves recent files, but for at most 1% of the time.
  next_write_ = now + std::max<Clock::duration>(std::chrono::seconds(5), 100 * (Clock::now() - now));
}

const RunRecord& Ledger::close() {
  write_files();
  console_.end(run_);
  return run_;
}

}  // namespace clproof
