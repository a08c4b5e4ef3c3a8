#include "runner/supervisor.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <chrono>
#include <memory>
#include <span>
#include <utility>

#include "cli/program.hpp"
#include "clproof/ocl/checked.hpp"
#include "os/signals.hpp"
#include "runner/case_runner.hpp"
#include "runner/overload_search.hpp"
#include "runner/review.hpp"
#include "runner/worker_process.hpp"
#include "text/strings.hpp"

namespace clproof {
namespace {

using Clock = std::chrono::steady_clock;

// For the whole run, so that a driver on which nothing works is not tried overload by overload.
constexpr std::chrono::minutes kTracingTime{5};
constexpr std::chrono::minutes kReviewingTime{10};

FoundDevices ask_a_worker_for_devices(const RunOptions& options) {
  // A short --timeout is meant for cases; loading every driver can take a while.
  WorkerProcess worker(options.command, std::max(options.timeout_seconds, 20.0));
  worker.send(FindDevices{});
  while (!worker.loss()) {
    WorkerProcess::wait_for_any({&worker});
    if (const auto message = worker.receive()) {
      worker.dismiss();
      return std::get<FoundDevices>(*message);
    }
  }
  const std::string what = worker.loss()->status ? "a driver failed while the devices were being listed: "
                                                 : "the devices could not be listed: ";
  return {.error = what + worker.loss_with_output()};
}

// A place for one worker, and the batch that it is on.
struct Slot {
  std::unique_ptr<WorkerProcess> worker;
  Batch batch;
  Clock::time_point started;
  double share_done = 0;
  std::size_t threads = 1;               // that its assignment has
  std::size_t spare_threads = 0;         // given since
  std::optional<OverloadSearch> search;  // of the unit under way
  double seconds = 0;                    // of its attempts so far
  std::vector<CaseResult> repeats;
  Attachments legacy;                  // what the worker's cases last left behind
  std::optional<CaseResult> reviewed;  // the unit's result, while its reproducers are run

  bool is_busy() const { return !batch.units.empty(); }
};

// Each remaining unit runs alone. The one under way runs last, because it takes the blame for the pack's
// failure only if no other unit repeats that failure.
void break_up(Batch& batch, CaseResult how) {
  std::rotate(batch.units.begin(), batch.units.begin() + 1, batch.units.end());
  batch.pack.clear();
  batch.unexplained = std::move(how);
}

// A pack may be too large to build, or to build in time, but no valid program may crash a driver.
void blame_the_pack(CaseResult& result, const CaseResult& how) {
  const std::string& fault = how.findings.faults.front();
  if (how.lost_worker == Status::kCrash) {
    result.lost_worker = Status::kCrash;
    result.findings.faults.push_back("its pack crashed, though no case of it does alone: " + fault);
    result.findings.attachments.insert(how.findings.attachments.begin(), how.findings.attachments.end());
  } else {
    result.findings.add_note("ran alone after its pack failed: " + text::split(fault, '\n').front());
  }
}

class Supervisor {
 public:
  Supervisor(const RunOptions& options, Ledger& ledger, Console& console)
      : options_(options),
        ledger_(ledger),
        console_(console),
        queue_(ledger.units()),
        slots_(options.no_isolate ? 1 : std::min(options.jobs, queue_.size())) {}

  void run_in_workers() {
    for (hand_out_batches(); any_busy() && !os::interrupt_is_pending(); hand_out_batches()) {
      std::vector<const WorkerProcess*> busy;
      for (const Slot& slot : slots_) {
        if (slot.is_busy()) busy.push_back(slot.worker.get());
      }
      WorkerProcess::wait_for_any(busy);
      for (Slot& slot : slots_) listen_to(slot);
      show_progress();
    }
    for (Slot& slot : slots_) {
      if (!slot.reviewed) continue;
      forgo_review(*slot.reviewed, "the run was interrupted");
      ledger_.record(slot.batch.units.front(), *slot.reviewed);
    }
    dismiss_idle(slots_);
  }

  void run_here(const Registry& registry) {
    std::optional<CaseRunner> runner;
    Slot& slot = slots_.front();
    while (slot.is_busy() || queue_.peek() != nullptr) {
      if (!slot.is_busy()) slot.batch = queue_.take();
      if (!runner) runner.emplace(registry, options_);
      const Assignment assignment = begin_unit(slot);
      show_progress();
      Attempt attempt = runner->run(
          assignment, [](double) {}, wait_unwatched,
          [&](const Attachments& attachments) { slot.legacy = attachments; });
      if (spoils_worker(attempt)) runner.reset();
      end_attempt(slot, std::move(attempt));
    }
  }

 private:
  // After a failed call or a stray write, the context may be dead or the memory corrupt.
  static bool spoils_worker(const Attempt& attempt) { return !attempt.result.findings.faults.empty(); }

  bool any_busy() const { return std::ranges::any_of(slots_, &Slot::is_busy); }

  void hand_out_batches() {
    for (Slot& slot : slots_) {
      const Batch* next = queue_.peek();
      if (next == nullptr) return share_idle_cores();
      if (slots_.front().is_busy() && slots_.front().batch.exclusive) return;
      if (next->exclusive && any_busy()) return;
      if (slot.is_busy()) continue;
      // Idle workers would only hold on to memory.
      if (next->exclusive) dismiss_idle(std::span(slots_).subspan(1));
      slot.batch = queue_.take();
      send_next_unit(slot);
    }
  }

  std::size_t threads_each() const {
    const bool takes_idle_cores =
        queue_.peek() == nullptr || (slots_.front().is_busy() && slots_.front().batch.exclusive);
    const std::size_t sharers =
        takes_idle_cores ? std::ranges::count_if(slots_, &Slot::is_busy) : slots_.size();
    // Rounded up, since a worker that waits for the compiler uses only one.
    return ceil_div(options_.cores, sharers);
  }

  // Towards the end of a run, the cores and the memory of idle workers go to the others.
  void share_idle_cores() {
    hang_up_idle(slots_);
    for (Slot& slot : slots_) {
      if (!slot.is_busy() || slot.threads + slot.spare_threads >= threads_each()) continue;
      slot.spare_threads = threads_each() - slot.threads;
      slot.worker->give_spare_threads(slot.spare_threads);
    }
  }

  Assignment begin_unit(Slot& slot) {
    const Unit& unit = slot.batch.units.front();
    slot.started = Clock::now();
    if (slot.reviewed) {
      return {.device = ledger_.run().device,
              .seed = ledger_.run().settings.seed,
              .name = unit.test->name,
              .reviewed = {*slot.reviewed}};
    }
    ledger_.note_start(unit);
    slot.share_done = 0;
    slot.threads = threads_each();
    slot.spare_threads = 0;
    std::vector<KnownFault> known = ledger_.known_faults(*unit.test);
    if (!slot.search) {
      slot.search.emplace(*unit.test, known);
      slot.seconds = 0;
    }
    return {ledger_.run().device,
            ledger_.run().settings.seed,
            unit.test->name,
            unit.part,
            is_in_pack(slot) ? slot.batch.pack : std::vector{unit.test->name},
            slot.threads,
            slot.search->next(),
            std::move(known),
            false,
            "",
            can_review()};
  }

  bool can_review() const { return !options_.results.folder.empty() && reviewing_time_ < kReviewingTime; }

  static bool is_in_pack(const Slot& slot) {
    return slot.batch.pack.size() > 1 && slot.search->next().empty();
  }

  void send_next_unit(Slot& slot) {
    if (slot.worker && slot.worker->has_exited()) dismiss(slot);
    if (!slot.worker)
      slot.worker = std::make_unique<WorkerProcess>(options_.command, options_.timeout_seconds);
    slot.worker->send(begin_unit(slot));
  }

  void listen_to(Slot& slot) {
    if (!slot.is_busy()) return;
    std::optional<Attempt> attempt;
    while (auto message = slot.worker->receive()) {
      if (const auto* progress = std::get_if<Progress>(&*message)) slot.share_done = progress->share;
      if (auto* legacy = std::get_if<Legacy>(&*message)) slot.legacy = std::move(legacy->attachments);
      if (auto* finished = std::get_if<Attempt>(&*message)) {
        attempt = std::move(*finished);
        console_.show_driver_output(slot.batch.units.front().test->name, slot.worker->take_output());
        if (spoils_worker(*attempt)) dismiss(slot);
        break;
      }
    }
    if (const auto loss = attempt ? std::nullopt : slot.worker->loss()) {
      const std::string cause = slot.worker->loss_with_output();
      attempt = {
          {.findings = {.faults = {cause}}, .lost_worker = loss->status}, true, loss->status ? "" : cause};
      slot.worker.reset();
    }
    if (!attempt) return;
    // The signal that ends the run may also have hit the driver, or a compiler that it had started.
    if (spoils_worker(*attempt) && os::interrupt_is_pending() && !slot.reviewed) {
      slot.batch = {};
      return;
    }
    end_attempt(slot, std::move(*attempt));
    if (slot.is_busy()) send_next_unit(slot);
  }

  void end_attempt(Slot& slot, Attempt attempt) {
    if (slot.reviewed) {
      reviewing_time_ += Clock::now() - slot.started;
      take_review(*slot.reviewed, attempt);
      return record(slot, *std::exchange(slot.reviewed, {}));
    }
    CaseResult& result = attempt.result;
    Batch& batch = slot.batch;
    if (spoils_worker(attempt)) {
      result.findings.attachments.merge(slot.legacy);
      slot.legacy.clear();
    }
    // If the pack worked in an earlier repeat, the failure belongs to the case.
    if (attempt.cut_short && is_in_pack(slot) && slot.repeats.empty()) {
      slot.search.reset();
      return break_up(batch, std::move(result));
    }
    if (!attempt.unjudged.empty()) return leave_unjudged(slot, attempt);
    if (attempt.cut_short) batch.unexplained.reset();
    if (is_in_pack(slot) && result.findings.wrong != 0) {
      result.findings.add_note(
          fmt::format("judged in a pack of {} cases; if it passes alone, the run's own command repeats it",
                      batch.pack.size()));
    }
    const Clock::duration taken = Clock::now() - slot.started;
    slot.seconds += std::chrono::duration<double>(taken).count();
    if (slot.search->is_tracing_news()) tracing_time_ += taken;
    const bool ended_early = attempt.cut_short || result.lost_worker;
    slot.search->take(std::move(result), ended_early, tracing_time_ < kTracingTime);
    if (slot.search->is_done()) end_unit(slot, std::exchange(slot.search, {})->result());
  }

  void end_unit(Slot& slot, CaseResult result) {
    const Batch& batch = slot.batch;
    if (batch.unexplained && batch.units.size() == 1) blame_the_pack(result, *batch.unexplained);
    result.seconds = slot.seconds;
    slot.repeats.push_back(std::move(result));
    if (slot.repeats.size() < options_.repeat) return;
    result = join_repeats(std::exchange(slot.repeats, {}));
    const Case& test = *batch.units.front().test;
    if (!options_.results.folder.empty() && needs_review(test, result)) {
      const bool is_news = ledger_.is_news(test, result);
      if (is_news && can_review()) {
        result.name = test.name;
        slot.reviewed = std::move(result);
        return;
      }
      forgo_review(result, is_news ? "the run had spent ten minutes on others" : "the fault is known");
    }
    record(slot, std::move(result));
  }

  void record(Slot& slot, CaseResult result) {
    ledger_.record(slot.batch.units.front(), std::move(result));
    slot.batch.units.pop_front();
  }

  // The unit stays out of the journal, so it is unfinished and --resume runs it again.
  void leave_unjudged(Slot& slot, const Attempt& attempt) {
    Batch& batch = slot.batch;
    const Unit unit = batch.units.front();
    batch.units.pop_front();
    slot.search.reset();
    const auto repeats = std::exchange(slot.repeats, {});
    if (batch.units.empty() && batch.unexplained && batch.unexplained->lost_worker == Status::kCrash) {
      // The crash was real, and no resumed run would form that pack again.
      batch.unexplained->findings.add_note("it crashed in a pack, and could not be judged alone: " +
                                           attempt.unjudged);
      return ledger_.record(unit, *batch.unexplained);
    }
    const bool had_failed = !attempt.cut_short || std::ranges::any_of(repeats, [](const CaseResult& repeat) {
      return repeat.findings.failed();
    });
    console_.print(fmt::format("{} was not judged{}: {}", unit.test->name,
                               had_failed ? " to its end, but had already failed" : "", attempt.unjudged));
  }

  void dismiss(Slot& slot) {
    if (!slot.worker) return;
    slot.worker->dismiss();
    console_.show_driver_output("worker", slot.worker->take_output());
    slot.worker.reset();
  }

  static void hang_up_idle(std::span<Slot> slots) {
    for (Slot& slot : slots) {
      if (slot.worker && !slot.is_busy()) slot.worker->hang_up();
    }
  }

  // Together, since a GPU driver can take a second to let go.
  void dismiss_idle(std::span<Slot> slots) {
    hang_up_idle(slots);
    for (Slot& slot : slots) {
      if (!slot.is_busy()) dismiss(slot);
    }
  }

  void show_progress() {
    double units_under_way = 0;
    std::vector<std::string> running;
    for (const Slot& slot : slots_) {
      if (!slot.is_busy()) continue;
      units_under_way +=
          (static_cast<double>(slot.repeats.size()) + slot.share_done) / static_cast<double>(options_.repeat);
      const bool is_suspended = slot.worker && slot.worker->is_suspended();
      running.push_back(slot.batch.units.front().test->name + (is_suspended ? " (suspended)" : ""));
    }
    if (!running.empty())
      console_.show_progress(ledger_.share_done(units_under_way), text::join(running, " "));
  }

  const RunOptions& options_;
  Ledger& ledger_;
  Console& console_;
  WorkQueue queue_;
  std::vector<Slot> slots_;
  Clock::duration tracing_time_{};
  Clock::duration reviewing_time_{};
};

}  // namespace

std::vector<DeviceRecord> choose_devices(const RunOptions& options) {
  const FoundDevices found = options.no_isolate ? find_devices(options) : ask_a_worker_for_devices(options);
  if (found.is_usage_error) throw cli::UsageError(found.error);
  if (found.devices.empty()) throw std::runtime_error(found.error);
  return found.devices;
}

void run_cases(const Registry& registry, const RunOptions& options, Ledger& ledger, Console& console) {
  Supervisor supervisor(options, ledger, console);
  if (options.no_isolate) {
    supervisor.run_here(registry);
  } else {
    supervisor.run_in_workers();
  }
}

}  // namespace clproof
