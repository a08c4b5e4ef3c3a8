#include "runner/worker_process.hpp"

#include <fcntl.h>
#include <fmt/core.h>
#include <poll.h>
#include <spawn.h>
#include <sys/wait.h>
#include <unistd.h>

#include <csignal>
#include <cstring>
#include <system_error>
#include <thread>

#include "runner/blame.hpp"

namespace clproof {
namespace {

constexpr std::size_t kOutputKeptBytes = 16384;
constexpr double kExitSeconds = 5;

// posix_spawn's settings: the two sockets in their places, no input, a new process group, no blocked signal.
struct SpawnSettings {
  SpawnSettings(int channel, int output) {
    posix_spawn_file_actions_init(&actions);
    posix_spawn_file_actions_adddup2(&actions, output, STDOUT_FILENO);
    posix_spawn_file_actions_adddup2(&actions, output, STDERR_FILENO);
    posix_spawn_file_actions_adddup2(&actions, channel, kWorkerDescriptor);
    posix_spawn_file_actions_addopen(&actions, STDIN_FILENO, "/dev/null", O_RDONLY, 0);
    posix_spawnattr_init(&attributes);
    sigset_t none;
    sigemptyset(&none);
    posix_spawnattr_setsigmask(&attributes, &none);
    posix_spawnattr_setflags(&attributes, POSIX_SPAWN_SETPGROUP | POSIX_SPAWN_SETSIGMASK);
  }
  SpawnSettings(const SpawnSettings&) = delete;
  SpawnSettings& operator=(const SpawnSettings&) = delete;
  ~SpawnSettings() {
    posix_spawn_file_actions_destroy(&actions);
    posix_spawnattr_destroy(&attributes);
  }

  posix_spawn_file_actions_t actions{};
  posix_spawnattr_t attributes{};
};

pid_t spawn_self(std::vector<std::string> command, const SpawnSettings& settings) {
  std::vector<char*> arguments;
  arguments.reserve(command.size() + 1);
  for (auto& word : command) arguments.push_back(word.data());
  arguments.push_back(nullptr);

  std::string marker = std::string(kWorkerVariable) + "=1";
  std::vector<char*> environment{marker.data()};
  for (char** variable = environ; *variable != nullptr; ++variable) environment.push_back(*variable);
  environment.push_back(nullptr);

  // The link stays right even if the program is rebuilt during a run.
  pid_t pid = 0;
  const int error = posix_spawn(&pid, "/proc/self/exe", &settings.actions, &settings.attributes,
                                arguments.data(), environment.data());
  if (error != 0) throw std::system_error(error, std::generic_category(), "cannot start a worker");
  return pid;
}

WorkerLoss describe_exit(const siginfo_t& info) {
  const int number = info.si_status;
  if (info.si_code == CLD_EXITED) {
    if (number == kExitHostShortage) return {std::nullopt, "the host ran out of memory or other resources"};
    return {Status::kCrash, fmt::format("the worker exited with code {}", number)};
  }
  const std::string cause = fmt::format("the worker was killed by signal {} ({})", number, strsignal(number));
  if (!comes_from_outside(number)) return {Status::kCrash, cause};
  return {std::nullopt, cause + (number == SIGKILL ? ", perhaps for lack of memory" : " from outside")};
}

}  // namespace

WorkerProcess::WorkerProcess(const std::vector<std::string>& command, double timeout_seconds)
    : patience_(timeout_seconds) {
  // A parent that ignores SIGCHLD would have the exit status thrown away.
  std::signal(SIGCHLD, SIG_DFL);
  auto [our_channel, its_channel] = socket_pair();
  auto [our_output, its_output] = socket_pair();
  pid_ = spawn_self(command, SpawnSettings(its_channel.get(), its_output.get()));
  channel_ = Channel(std::move(our_channel));
  output_socket_ = std::move(our_output);
}

WorkerProcess::~WorkerProcess() {
  kill_group();
  // A process stuck inside a kernel driver may never die; the run goes on without it.
  if (exits_soon()) waitpid(pid_, nullptr, 0);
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
    const WorkerLoss loss = exits_soon() ? *exit_ : WorkerLoss{Status::kCrash, "the worker hung up"};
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
  kill_group();
}

bool WorkerProcess::is_suspended() const {
  // A worker that stops for touching the terminal would never go on.
  siginfo_t info{};
  return waitid(P_PID, pid_, &info, WSTOPPED | WNOHANG | WNOWAIT) == 0 && info.si_pid != 0 &&
         (info.si_status == SIGSTOP || info.si_status == SIGTSTP);
}

bool WorkerProcess::has_exited() {
  // WNOWAIT keeps the process id ours until the destructor, so kill_group() cannot hit a stranger.
  siginfo_t info{};
  if (!exit_ && waitid(P_PID, pid_, &info, WEXITED | WNOHANG | WNOWAIT) == 0 && info.si_pid != 0) {
    exit_ = describe_exit(info);
  }
  return exit_.has_value();
}

std::string WorkerProcess::take_output() {
  collect_output();
  return std::exchange(output_, {});
}

void WorkerProcess::hang_up() {
  channel_ = Channel();
}

void WorkerProcess::dismiss() {
  hang_up();
  exits_soon();
}

void WorkerProcess::wait_for_any(const std::vector<const WorkerProcess*>& workers) {
  std::vector<pollfd> watched;
  for (const WorkerProcess* worker : workers) {
    watched.push_back({worker->channel_.socket().get(), POLLIN, 0});
    watched.push_back({worker->output_socket_.get(), POLLIN, 0});
  }
  poll(watched.data(), watched.size(), static_cast<int>(Patience::kLookInterval.count()));
}

void WorkerProcess::collect_output() {
  // Bounded, so that a driver that prints for ever still meets the timeout.
  for (int reads = 0; reads < 8 && output_socket_.receive_into(output_, false); ++reads) {
    if (output_.size() > kOutputKeptBytes) output_.replace(0, output_.size() - kOutputKeptBytes, "...");
  }
}

bool WorkerProcess::exits_soon() {
  for (Patience patience(kExitSeconds); !has_exited() && !patience.has_run_out();) {
    collect_output();
    std::this_thread::sleep_for(std::chrono::milliseconds(2));
  }
  return has_exited();
}

void WorkerProcess::kill_group() {  // NOLINT(readability-make-member-function-const): it ends the process.
  kill(-pid_, SIGKILL);
}

}  // namespace clproof
