#include "runner/worker.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <chrono>
#include <cmath>
#include <cstdio>
#include <cstdlib>
#include <future>
#include <mutex>

#include "os/environment.hpp"
#include "os/patience.hpp"
#include "os/process.hpp"
#include "os/streams.hpp"
#include "runner/case_runner.hpp"
#include "runner/channel.hpp"
#include "runner/host_trouble.hpp"

namespace clproof {
namespace {

// Passes a case's progress on, from any thread, but not more often than the supervisor looks. It also takes
// what the supervisor has said meanwhile.
class Heartbeat {
 public:
  Heartbeat(Channel& channel, CaseRunner& runner) : channel_(channel), runner_(runner) {}

  void beat(double share) {
    const std::unique_lock lock(mutex_, std::try_to_lock);
    if (!lock || std::chrono::steady_clock::now() - last_ < std::chrono::milliseconds(50)) return;
    last_ = std::chrono::steady_clock::now();
    channel_.send(Progress{std::isnan(share) ? 0 : std::clamp(share, 0.0, 1.0)});
    while (const auto message = channel_.receive(false))
      runner_.set_spare_threads(std::get<SpareThreads>(*message).count);
  }

  void leave_behind(const Attachments& attachments) {
    const std::scoped_lock lock(mutex_);
    channel_.send(Legacy{attachments});
  }

  // Reports the case as hung and ends the process, whose driver is still busy.
  [[noreturn]] void give_up(const std::string& name, const std::string& cause,
                            const Attachments& attachments) {
    const std::scoped_lock lock(mutex_);
    channel_.send(Attempt{{.name = name,
                           .findings = {.faults = {cause}, .attachments = attachments},
                           .lost_worker = Status::kTimeout}});
    std::_Exit(EXIT_FAILURE);
  }

 private:
  Channel& channel_;
  CaseRunner& runner_;
  std::mutex mutex_;
  std::chrono::steady_clock::time_point last_;
};

// A thirtieth of the timeout, but enough for a busy machine.
double brief_seconds(double timeout_seconds) {
  return std::max(timeout_seconds / 30, std::min(timeout_seconds, 10.0));
}

bool ends_within(const std::future<void>& work, double seconds) {
  os::Patience patience(seconds);
  while (work.wait_for(os::Patience::kLookInterval) == std::future_status::timeout) {
    // A driver that prints has to wait while a suspended supervisor reads nothing.
    if (os::output_is_backed_up()) patience.excuse();
    if (patience.has_run_out()) return false;
  }
  return true;
}

// For an exception that nothing catches, in any thread.
[[noreturn]] void end_worker() {
  try {
    if (const auto uncaught = std::current_exception()) std::rethrow_exception(uncaught);
  } catch (const std::bad_alloc&) {
    std::_Exit(kExitHostShortage);  // Putting it in words would take memory.
  } catch (const std::exception& error) {
    std::fprintf(stderr, "uncaught exception: %s\n", error.what());
    if (host_shortage(error)) std::_Exit(kExitHostShortage);
  } catch (...) {
    std::fputs("uncaught exception\n", stderr);
  }
  std::abort();
}

Attempt run_watched(CaseRunner& runner, const Assignment& assignment, Heartbeat& heartbeat, double seconds) {
  const auto wait_briefly = [&](const std::string& what, const std::function<void()>& wait,
                                const std::function<Attachments()>& if_hung) {
    std::future<void> done = std::async(std::launch::async, wait);
    if (!ends_within(done, seconds)) {
      heartbeat.give_up(assignment.name,
                        fmt::format("{} did not end in {:g} s (see --timeout)", what, seconds), if_hung());
    }
    done.get();
  };
  return runner.run(
      assignment, [&](double share) { heartbeat.beat(share); }, wait_briefly,
      [&](const Attachments& attachments) { heartbeat.leave_behind(attachments); });
}

void answer_until_hung_up(Channel& channel, CaseRunner& runner, const RunOptions& options) {
  Heartbeat heartbeat(channel, runner);
  while (const auto message = channel.receive(true)) {
    if (std::holds_alternative<SpareThreads>(*message)) continue;  // for a case that has ended
    const auto* assignment = std::get_if<Assignment>(&*message);
    const Message answer =
        assignment != nullptr
            ? Message(run_watched(runner, *assignment, heartbeat, brief_seconds(options.timeout_seconds)))
            : Message(find_devices(options));
    std::fflush(stdout);
    channel.send(answer);
  }
}

}  // namespace

bool is_worker() {
  return std::getenv(kWorkerVariable) != nullptr;
}

void serve_supervisor(const Registry& registry, const RunOptions& options) {
  // A hung driver must not outlive a killed supervisor, and the programs it starts get no part in the
  // protocol.
  os::end_with_parent();
  os::unset_variable(kWorkerVariable);
  std::optional<os::Descriptor> socket = os::Descriptor::inherit(kWorkerDescriptor);
  if (!socket) {
    throw std::runtime_error(std::string(kWorkerVariable) +
                             " is set, but no supervisor started this process");
  }

  std::set_terminate(end_worker);
  Channel channel(std::move(*socket));
  CaseRunner runner(registry, options);
  channel.send(Ready{});
  try {
    answer_until_hung_up(channel, runner, options);
  } catch (...) {
    end_worker();
  }
}

}  // namespace clproof
