#pragma once

#include <filesystem>
#include <functional>
#include <map>
#include <optional>
#include <string>
#include <vector>

namespace clproof::os {

// How a process ended.
struct Exit {
  bool by_signal = false;
  int number = 0;  // the signal or the exit code

  // As a shell reports it: 128 + N after signal N.
  int code() const { return by_signal ? 128 + number : number; }
};

// Stands for /dev/null in Command::descriptors.
constexpr int kNullDevice = -1;

struct Command {
  std::vector<std::string> words;
  std::map<std::string, std::string> variables;  // on top of those of this process
  std::map<int, int> descriptors;                // the child's number for each of ours that it gets
  bool has_own_group = false;                    // so that it can be killed with all that it starts
  bool is_this_program = false;                  // whatever the first word says, and even after a rebuild
};

// A program that this process has started, with no signal blocked. The destructor neither ends nor awaits it.
class Child {
 public:
  // Throws a std::system_error if the program cannot be started.
  explicit Child(const Command& command);
  ~Child();
  Child(const Child&) = delete;
  Child& operator=(const Child&) = delete;

  // Empty while it lives.
  std::optional<Exit> exit() const;
  Exit wait() const;

  // By SIGSTOP or SIGTSTP.
  bool is_suspended() const;

  void send_signal(int signal) const;

  // Requires Command::has_own_group.
  void kill_group() const;

 private:
  int id_ = 0;
};

// Waits for the program. An interrupt that comes meanwhile is passed on to it, and takes effect in this
// process once the program has ended.
Exit execute(const Command& command);

struct QuietExit {
  Exit exit;
  std::string errors;  // its standard error
};

// Waits for the program, whose standard output is dropped.
QuietExit execute_quietly(Command command);

struct ExitWithOutput {
  Exit exit;
  std::string output;  // its standard output
};

// Waits for the program, whose standard error is that of this process.
ExitWithOutput execute_for_output(Command command);

struct WatchedExit {
  std::optional<Exit> exit;  // empty if it was killed because its time ran out
  std::string output;        // the end of its standard output and standard error
};

// Calls `while_waiting` several times a second. Time in which this process is suspended does not count.
WatchedExit execute_for(Command command, double seconds, const std::function<void()>& while_waiting);

int process_id();

// The folder that holds this program, with links resolved.
std::filesystem::path program_folder();

// Has this process killed when its parent ends.
void end_with_parent();

}  // namespace clproof::os
