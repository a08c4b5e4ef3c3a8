#include "runner/worker_process.hpp"

#include <fmt/format.h>

#include <thread>

#include "os/signals.hpp"
#include "os/streams.hpp"
#include "runner/host_trouble.hpp"
#include "text/strings.hpp"

namespace clproof {
namespace {

constexpr std::size_t kOutputKeptBytes = 16384;
constexpr double kExitSeconds = 5;

WorkerLoss describe_exit(const os::Exit& exit) {
  if (!exit.by_signal) {
    if (exit.number == kExitHostShortage)
      return {std::nullopt, "the host ran out of memory or other resources"};
    return {Status::kCrash, fmt::format("the worker exited with code {}", exit.number)};
  }
  const std::string cause =
      fmt::format("the worker was killed by signal {} ({})", exit.number, os::signal_name(exit.number));
  if (!os::comes_from_outside(exit.number)) return {Status::kCrash, cause};
  return {std::nullopt, cause + (os::may_mean_lack_of_memory(exit.number) ? ", perhaps for lack of memory"
                                                                          : " from outside")};
}

}  // namespace

WorkerProcess::WorkerProcess(const std::vector<std::string>& command, double timeout_seconds)
    : patience_(timeout_seconds) {
  auto [our_channel, its_channel] = os::socket_pair();
  auto [our_output, its_output] = os::socket_pair();
  child_.emplace(os::Command{.words = command,
                             .variables = {{kWorkerVariable, "1"}},
                             .descriptors = {{os::kStandardInput, os::kNullDevice},
                                             {os::kStandardOutput, its_output.get()},
                                             {os::kStandardError, its_output.get()},
                                             {kWorkerDescriptor, its_channel.get()}},
                             .has_own_group = true,
                             .is_this_program = true});
  channel_ = Channel(std::move(our_channel));
  output_socket_ = std::move(our_output);
}

WorkerProcess::~WorkerProcess() {
  child_->kill_group();
  // A process stuck inside a kernel driver may never die; the run goes on without it.
  exits_soon();
}

void WorkerProcess::send(const Message& message) {
  channel_.send(message);
  patience_.restart();
}

std::optional<Message> WorkerProcess::receive() {
  // Asked first: whatever a dead worker said is then already there to be read.
  const bool exited = has_exited();
  std::optional<Message> message = next_message();
  collect_output();
  if (loss_) return std::nullopt;
  if (message) {
    patience_.restart();
  } else if (exited || !channel_.socket().is_open()) {
    const WorkerLoss loss =
        exits_soon() ? describe_exit(*child_->exit()) : WorkerLoss{Status::kCrash, "the worker hung up"};
    lose(loss.status, loss.cause);
  } else if (is_suspended()) {
    patience_.excuse();
  } else if (patience_.has_run_out()) {
    lose(Status::kTimeout, fmt::format("no progress for {:g} s (see --timeout)", patience_.seconds()));
  }
  return message;
}

std::optional<Message> WorkerProcess::next_message() {
  try {
    std::optional<Message> message = channel_.receive(false);
    if (!message || !std::holds_alternative<Ready>(*message)) return message;
    is_ready_ = true;
    patience_.restart();
    return channel_.receive(false);
  } catch (const std::exception& error) {
    if (host_shortage(error)) throw;
    lose(Status::kCrash, fmt::format("the worker sent garbage: {}", error.what()));
    return std::nullopt;
  }
}

void WorkerProcess::lose(std::optional<Status> status, const std::string& cause) {
  loss_ =
      is_ready_ ? WorkerLoss{status, cause} : WorkerLoss{std::nullopt, "a worker did not start: " + cause};
  child_->kill_group();
}

std::string WorkerProcess::take_output() {
  collect_output();
  return std::exchange(output_, {});
}

std::string WorkerProcess::loss_with_output() {
  const std::string output(text::trim(take_output()));
  return output.empty() ? loss_->cause : loss_->cause + "\nits last output:\n" + output;
}

void WorkerProcess::hang_up() {
  channel_ = Channel();
}

void WorkerProcess::dismiss() {
  hang_up();
  exits_soon();
}

void WorkerProcess::wait_for_any(const std::vector<const WorkerProcess*>& workers) {
  std::vector<const os::Descriptor*> watched;
  for (const WorkerProcess* worker : workers)
    watched.insert(watched.end(), {&worker->channel_.socket(), &worker->output_socket_});
  os::wait_for_input(watched, os::Patience::kLookInterval);
}

void WorkerProcess::collect_output() {
  // Bounded, so that a driver that prints for ever still meets the timeout.
  for (int reads = 0; reads < 8 && output_socket_.receive_into(output_, false); ++reads) {
    if (output_.size() > kOutputKeptBytes) output_.replace(0, output_.size() - kOutputKeptBytes, "...");
  }
}

bool WorkerProcess::exits_soon() {
  for (os::Patience patience(kExitSeconds); !has_exited() && !patience.has_run_out();) {
    collect_output();
    std::this_thread::sleep_for(std::chrono::milliseconds(2));
  }
  return has_exited();
}

}  // namespace clproof
