#include "os/environment.hpp"

#include <cstdlib>

// POSIX has it in no header.
extern "C" char** environ;

namespace clproof::os {

std::optional<std::string> find_variable(const char* name) {
  const char* value = std::getenv(name);
  if (value == nullptr) return std::nullopt;
  return value;
}

std::string user_cache_folder() {
  if (std::string chosen = variable("XDG_CACHE_HOME"); chosen.starts_with('/')) return chosen;
  const std::string home = variable("HOME");
  return home.starts_with('/') ? home + "/.cache" : "";
}

std::vector<std::string> all_variables() {
  std::vector<std::string> variables;
  for (char** entry = environ; *entry != nullptr; ++entry) variables.emplace_back(*entry);
  return variables;
}

void set_variable(const char* name, const std::string& value) {
  setenv(name, value.c_str(), 1);
}

void unset_variable(const char* name) {
  unsetenv(name);
}

}  // namespace clproof::os
