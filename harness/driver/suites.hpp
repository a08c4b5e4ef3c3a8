#pragma once

#include <string>
#include <vector>

#include "driver/arguments.hpp"

// Which suites there are, and which of them a command line is for.
namespace clproof::driver {

// From share/clproof/suites.txt. Their programs lie beside this one.
Words installed_suites();

// A suite that the command line is for.
struct Invocation {
  std::string suite;
  Words names;          // those that it has
  std::string refusal;  // its message, if it does not take the options and so is left out
};

// Asks each suite, with --list, what it takes. Throws a cli::UsageError if a suite cannot be started, or if
// none takes the options or one of the names.
std::vector<Invocation> choose_suites(const Words& suites, const Arguments& arguments);

}  // namespace clproof::driver
