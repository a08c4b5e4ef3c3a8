#include "runner/interrupt.hpp"

#include <algorithm>
#include <array>

namespace clproof {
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

bool interrupt_is_pending() {
  sigset_t pending;
  sigpending(&pending);
  return std::ranges::any_of(kInterrupts, [&](int signal) { return sigismember(&pending, signal) == 1; });
}

}  // namespace clproof
