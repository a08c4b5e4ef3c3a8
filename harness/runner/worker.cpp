#include "runner/worker.hpp"

#include <fcntl.h>
#include <sys/prctl.h>

#include <algorithm>
#include <chrono>
#include <cmath>
#include <csignal>
#include <cstdio>
#include <cstdlib>
#include <mutex>

#include "runner/case_runner.hpp"
#include "runner/channel.hpp"

namespace clproof {
namespace {

// Passes a case's progress on, from any thread, but not more often than the supervisor looks.
class Heartbeat {
 public:
  explicit Heartbeat(const Channel& channel) : channel_(channel) {}

  void beat(double share) {
    const std::unique_lock lock(mutex_, std::try_to_lock);
    if (!lock || std::chrono::steady_clock::now() - last_ < std::chrono::milliseconds(50)) return;
    last_ = std::chrono::steady_clock::now();
    channel_.send(Progress{std::isnan(share) ? 0 : std::clamp(share, 0.0, 1.0)});
  }

 private:
  const Channel& channel_;
  std::mutex mutex_;
  std::chrono::steady_clock::time_point last_;
};

}  // namespace

bool is_worker() {
  return std::getenv(kWorkerVariable) != nullptr;
}

void serve_supervisor(const Registry& registry, const RunOptions& options) {
  // A hung driver must not outlive a killed supervisor, and the programs it starts get no part in the
  // protocol.
  prctl(PR_SET_PDEATHSIG, SIGKILL);
  unsetenv(kWorkerVariable);
  if (fcntl(kWorkerDescriptor, F_SETFD, FD_CLOEXEC) != 0) {
    throw std::runtime_error(std::string(kWorkerVariable) +
                             " is set, but no supervisor started this process");
  }

  Channel channel{Descriptor(kWorkerDescriptor)};
  Heartbeat heartbeat(channel);
  CaseRunner runner(registry, options.settings);
  while (const auto message = channel.receive(true)) {
    const auto* assignment = std::get_if<Assignment>(&*message);
    const Message answer =
        assignment != nullptr ? Message(runner.run(*assignment, [&](double share) { heartbeat.beat(share); }))
                              : Message(find_devices(options));
    std::fflush(stdout);
    channel.send(answer);
  }
}

}  // namespace clproof
