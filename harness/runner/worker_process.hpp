#pragma once

#include <optional>
#include <string>
#include <vector>

#include "os/patience.hpp"
#include "os/process.hpp"
#include "runner/channel.hpp"

namespace clproof {

// How a worker was lost.
struct WorkerLoss {
  std::optional<Status> status;  // kCrash or kTimeout; none if the driver is not to blame
  std::string cause;
};

// This program started again, by exec, in a process group of its own. A forked child could hang in a driver.
class WorkerProcess {
 public:
  WorkerProcess(const std::vector<std::string>& command, double timeout_seconds);
  ~WorkerProcess();
  WorkerProcess(const WorkerProcess&) = delete;
  WorkerProcess& operator=(const WorkerProcess&) = delete;

  // Starts the timeout.
  void send(const Message& message);
  void give_spare_threads(std::size_t count) const { channel_.send(SpareThreads{count}); }
  void set_timeout(double seconds) { patience_ = os::Patience(seconds); }

  // Never waits. A message restarts the timeout. When there is none, loss() tells whether one can still come.
  std::optional<Message> receive();
  const std::optional<WorkerLoss>& loss() const { return loss_; }

  bool has_exited() const { return child_->exit().has_value(); }

  // By SIGSTOP or SIGTSTP. Its timeout waits for it.
  bool is_suspended() const { return child_->is_suspended(); }

  // The end of what the worker has printed since the last call.
  std::string take_output();

  // Requires loss(). Its cause, followed by that output.
  std::string loss_with_output();

  // Tells the worker to exit. dismiss() also gives it a moment to do so in order.
  void hang_up();
  void dismiss();

  // Returns when one of the workers has something to say, or after a short while.
  static void wait_for_any(const std::vector<const WorkerProcess*>& workers);

 private:
  std::optional<Message> next_message();
  void lose(std::optional<Status> status, const std::string& cause);
  void collect_output();
  bool exits_soon();

  std::optional<os::Child> child_;  // empty only during construction
  Channel channel_;
  os::Descriptor output_socket_;
  std::string output_;
  os::Patience patience_;
  bool is_ready_ = false;
  std::optional<WorkerLoss> loss_;
};

}  // namespace clproof
