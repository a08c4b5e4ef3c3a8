#include "os/environment.hpp"

#include <unistd.h>

#include <cstdlib>

namespace clproof::os {

std::string variable(const char* name) {
  const char* value = std::getenv(name);
  return value == nullptr ? "" : value;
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
