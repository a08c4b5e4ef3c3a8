#include "os/process.hpp"

#include <fcntl.h>
#include <spawn.h>
#include <sys/prctl.h>
#include <sys/wait.h>
#include <unistd.h>

#include <cerrno>
#include <csignal>
#include <system_error>
#include <thread>

#include "os/descriptor.hpp"
#include "os/environment.hpp"
#include "os/patience.hpp"
#include "os/signals.hpp"
#include "os/streams.hpp"

namespace clproof::os {
namespace {

constexpr const char* kThisProgram = "/proc/self/exe";

struct SpawnSettings {
  explicit SpawnSettings(const Command& command) {
    posix_spawn_file_actions_init(&actions);
    for (const auto& [theirs, ours] : command.descriptors) {
      if (ours == kNullDevice) {
        posix_spawn_file_actions_addopen(&actions, theirs, "/dev/null", O_RDWR, 0);
      } else {
        posix_spawn_file_actions_adddup2(&actions, ours, theirs);
      }
    }
    posix_spawnattr_init(&attributes);
    sigset_t none;
    sigemptyset(&none);
    posix_spawnattr_setsigmask(&attributes, &none);
    posix_spawnattr_setflags(&attributes,
                             POSIX_SPAWN_SETSIGMASK | (command.has_own_group ? POSIX_SPAWN_SETPGROUP : 0));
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

std::vector<std::string> environment_of(const Command& command) {
  std::vector<std::string> entries = all_variables();
  std::erase_if(entries, [&](const std::string& entry) {
    return command.variables.contains(entry.substr(0, entry.find('=')));
  });
  for (const auto& [name, value] : command.variables) entries.emplace_back(name).append("=").append(value);
  return entries;
}

std::vector<char*> null_terminated(std::vector<std::string>& strings) {
  std::vector<char*> pointers;
  pointers.reserve(strings.size() + 1);
  for (std::string& each : strings) pointers.push_back(each.data());
  pointers.push_back(nullptr);
  return pointers;
}

// WNOWAIT keeps the process id taken until ~Child(), so that no signal can reach another process.
std::optional<siginfo_t> change_of_state(int id, int options) {
  siginfo_t info{};
  while (waitid(P_PID, id, &info, options | WNOWAIT) != 0) {
    if (errno != EINTR) return std::nullopt;
  }
  return info.si_pid == 0 ? std::nullopt : std::optional(info);
}

Exit exit_of(const siginfo_t& info) {
  return {info.si_code != CLD_EXITED, info.si_status};
}

ExitWithOutput capture(Command command, int stream) {
  auto [ours, theirs] = socket_pair();
  command.descriptors[stream] = theirs.get();
  const Child child(command);
  theirs = Descriptor();
  std::string written;
  while (ours.is_open()) ours.receive_into(written, true);
  return {child.wait(), written};
}

}  // namespace

Child::Child(const Command& command) {
  // If the parent of this process ignores SIGCHLD, the exit status would be thrown away.
  std::signal(SIGCHLD, SIG_DFL);
  const SpawnSettings settings(command);
  std::vector<std::string> words = command.words;
  std::vector<std::string> environment = environment_of(command);
  const int error =
      posix_spawnp(&id_, command.is_this_program ? kThisProgram : words.front().c_str(), &settings.actions,
                   &settings.attributes, null_terminated(words).data(), null_terminated(environment).data());
  if (error != 0) throw std::system_error(error, std::generic_category(), "cannot start " + words.front());
}

Child::~Child() {
  waitpid(id_, nullptr, WNOHANG);
}

std::optional<Exit> Child::exit() const {
  const auto info = change_of_state(id_, WEXITED | WNOHANG);
  return info ? std::optional(exit_of(*info)) : std::nullopt;
}

Exit Child::wait() const {
  const auto info = change_of_state(id_, WEXITED);
  if (!info) throw std::system_error(errno, std::generic_category(), "cannot wait for another process");
  return exit_of(*info);
}

bool Child::is_suspended() const {
  // A process that stops for touching the terminal would never go on, so it does not count.
  const auto info = change_of_state(id_, WSTOPPED | WNOHANG);
  return info && (info->si_status == SIGSTOP || info->si_status == SIGTSTP);
}

void Child::send_signal(int signal) const {
  kill(id_, signal);
}

void Child::kill_group() const {
  kill(-id_, SIGKILL);
}

Exit execute(const Command& command) {
  const DeferredInterrupts deferred;
  const Child child(command);
  while (!child.exit()) {
    if (const auto signal = pending_interrupt()) {
      child.send_signal(*signal);
      break;
    }
    std::this_thread::sleep_for(std::chrono::milliseconds(10));
  }
  return child.wait();
}

QuietExit execute_quietly(Command command) {
  command.descriptors = {{kStandardOutput, kNullDevice}};
  auto [exit, errors] = capture(std::move(command), kStandardError);
  return {exit, std::move(errors)};
}

ExitWithOutput execute_for_output(Command command) {
  return capture(std::move(command), kStandardOutput);
}

WatchedExit execute_for(Command command, double seconds, const std::function<void()>& while_waiting) {
  constexpr std::size_t kBytesKept = 1 << 16;
  auto [ours, theirs] = socket_pair();
  command.descriptors = {
      {kStandardInput, kNullDevice}, {kStandardOutput, theirs.get()}, {kStandardError, theirs.get()}};
  const Child child(command);
  theirs = Descriptor();
  WatchedExit result;
  for (Patience patience(seconds); !patience.has_run_out(); while_waiting()) {
    result.exit = child.exit();
    const bool has_output = ours.is_open() && ours.receive_into(result.output, false);
    result.output.erase(0, result.output.size() - std::min(result.output.size(), kBytesKept));
    if (has_output) continue;
    if (result.exit) return result;
    std::this_thread::sleep_for(std::chrono::milliseconds(10));
  }
  child.send_signal(SIGKILL);
  child.wait();
  return result;
}

int process_id() {
  return getpid();
}

std::filesystem::path program_folder() {
  return std::filesystem::read_symlink(kThisProgram).parent_path();
}

void end_with_parent() {
  prctl(PR_SET_PDEATHSIG, SIGKILL);
}

}  // namespace clproof::os
