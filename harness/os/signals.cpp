#include "os/signals.hpp"

#include <algorithm>
#include <array>
#include <cstring>

namespace clproof::os {
namespace {

constexpr std::array kInterrupts{SIGINT, SIGTERM, SIGHUP};

}  // namespace

DeferredInterrupts::DeferredInterrupts() {
  sigset_t deferred;
  sigemptyset(&deferred);
  for (const int signal : kInterrupts) {
    // What nohup ignores stays ignored.
    struct sigaction action {};
    if (sigaction(signal, nullptr, &action) == 0 && action.sa_handler != SIG_IGN)
      sigaddset(&deferred, signal);
  }
  sigprocmask(SIG_BLOCK, &deferred, &previous_mask_);
}

DeferredInterrupts::~DeferredInterrupts() {
  sigprocmask(SIG_SETMASK, &previous_mask_, nullptr);
}

std::optional<int> pending_interrupt() {
  sigset_t pending;
  sigpending(&pending);
  for (const int signal : kInterrupts) {
    if (sigismember(&pending, signal) == 1) return signal;
  }
  return std::nullopt;
}

bool comes_from_outside(int signal) {
  constexpr std::array kSignals{SIGHUP,  SIGINT,  SIGQUIT, SIGTERM, SIGKILL,
                                SIGUSR1, SIGUSR2, SIGXCPU, SIGXFSZ};
  return std::ranges::count(kSignals, signal) != 0;
}

bool may_mean_lack_of_memory(int signal) {
  return signal == SIGKILL;
}

std::string signal_name(int signal) {
  return strsignal(signal);
}

}  // namespace clproof::os
