#include "os/streams.hpp"

#include <fcntl.h>
#include <poll.h>
#include <sys/ioctl.h>
#include <unistd.h>

#include <stdexcept>

namespace clproof::os {

void fill_closed_standard_streams() {
  for (const int stream : {kStandardInput, kStandardOutput, kStandardError}) {
    if (fcntl(stream, F_GETFD) == -1 && open("/dev/null", O_RDWR) != stream)
      throw std::runtime_error("a standard stream is closed, and /dev/null cannot take its place");
  }
}

bool output_is_terminal() {
  return isatty(kStandardOutput) != 0;
}

std::size_t terminal_columns() {
  winsize size{};
  return ioctl(kStandardOutput, TIOCGWINSZ, &size) == 0 && size.ws_col > 0 ? size.ws_col : 80;
}

bool output_is_backed_up() {
  pollfd output{kStandardOutput, POLLOUT, 0};
  return poll(&output, 1, 0) == 0;
}

}  // namespace clproof::os
