#pragma once

#include <algorithm>
#include <chrono>

namespace clproof::os {

// A timeout that stands still while this process is suspended. No clock does that, so its owner looks at it
// every kLookInterval, and a far longer gap between two looks counts as a short one.
class Patience {
 public:
  static constexpr std::chrono::milliseconds kLookInterval{100};

  explicit Patience(double seconds) : seconds_(seconds) {}

  double seconds() const { return seconds_; }
  void restart() { *this = Patience(seconds_); }

  // Leaves out the time since the last look.
  void excuse() { last_look_ = Clock::now(); }

  bool has_run_out() {
    const auto now = Clock::now();
    waited_ += std::min<Clock::duration>(now - last_look_, 2 * kLookInterval);
    last_look_ = now;
    return std::chrono::duration<double>(waited_).count() > seconds_;
  }

 private:
  using Clock = std::chrono::steady_clock;

  double seconds_;
  Clock::duration waited_{};
  Clock::time_point last_look_ = Clock::now();
};

}  // namespace clproof::os
