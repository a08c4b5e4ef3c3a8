#include "cli/program.hpp"

#include <iostream>

#include "clproof/ocl/selection.hpp"
#include "clproof/version.h"
#include "os/streams.hpp"
#include "text/escape.hpp"

namespace clproof::cli {

std::string_view version() {
  return CLPROOF_VERSION_STRING;
}

int run_program(std::string_view name, const std::function<int()>& body) {
  const auto complain = [name](std::string_view message, int exit_code) {
    std::cerr << name << ": " << text::printable(message) << '\n';
    return exit_code;
  };
  try {
    os::fill_closed_standard_streams();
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
