#pragma once

#include <string>

#include "cases/settings.hpp"

namespace clproof::builtins {

// The file of --source, with directives that make a compiler give its own name and line numbers; empty
// without that option. Throws a cli::UsageError if it cannot be read, is not text or has more than 1 MiB.
std::string own_source(const Settings& settings);

}  // namespace clproof::builtins
