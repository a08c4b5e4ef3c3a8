#include "cli/program.hpp"

#include <fcntl.h>
#include <unistd.h>

#include <iostream>

#include "clproof/ocl/selection.hpp"
#include "text/escape.hpp"

namespace clproof::cli {
namespace {

// Or else the next file to be opened would get a closed stream's number, and with it all that is printed.
void fill_closed_standard_streams() {
  for (const int stream : {STDIN_FILENO, STDOUT_FILENO, STDERR_FILENO}) {
    if (fcntl(stream, F_GETFD) == -1 && open("/dev/null", O_RDWR) != stream)
      throw std::runtime_error("a standard stream is closed, and /dev/null cannot take its place");
  }
}

}  // namespace

std::string_view version() {
  return CLPROOF_VERSION;
}

int run_program(std::string_view name, const std::function<int()>& body) {
  const auto complain = [name](std::string_view message, int exit_code) {
    std::cerr << name << ": " << text::printable(message) << '\n';
    return exit_code;
  };
  try {
    fill_closed_standard_streams();
    const int exit_code = body();
    return std::cout.flush() ? exit_code : complain("cannot write to standard output", kExitFailure);
  } catch (const UsageError& error) {
    return complain(error.what(), kExitUsage);
  } catch (const ocl::SelectionError& error) {
    return complain(error.what(), kExitUsage);
  } catch (const std::bad_alloc&) {
    return complain("the host ran out of memory", kExitFailure);
  } catch (const std::exception& error) {
    return complain(error.what(), kExitFailure);
  }
}

}  // namespace clproof::cli
