#pragma once

#include <csignal>
#include <optional>
#include <string>

namespace clproof::os {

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

// The signal that is being held back, if one has come.
std::optional<int> pending_interrupt();

inline bool interrupt_is_pending() {
  return pending_interrupt().has_value();
}

// True of the signals by which a user, a scheduler or the kernel's limits end a process that has not crashed.
bool comes_from_outside(int signal);

// True of the signal by which the kernel ends a process when memory runs out.
bool may_mean_lack_of_memory(int signal);

// "Segmentation fault".
std::string signal_name(int signal);

}  // namespace clproof::os
