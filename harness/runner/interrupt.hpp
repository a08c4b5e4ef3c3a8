#pragma once

#include <csignal>

namespace clproof {

// Holds back Ctrl-C, SIGTERM and SIGHUP, so that the results so far can be written. When it is destroyed, a
// signal that came takes its usual effect.
class DeferredInterrupts {
 public:
  DeferredInterrupts();
  ~DeferredInterrupts();
  DeferredInterrupts(const DeferredInterrupts&) = delete;
  DeferredInterrupts& operator=(const DeferredInterrupts&) = delete;

 private:
  sigset_t previous_mask_{};
};

bool interrupt_is_pending();

}  // namespace clproof
