#pragma once

#include <optional>
#include <string>
#include <vector>

namespace clproof::os {

// On Windows the value is in UTF-8, like every text that this folder takes or gives there.
std::optional<std::string> find_variable(const char* name);

// Empty if the variable is not set.
inline std::string variable(const char* name) {
  return find_variable(name).value_or("");
}

// Where this user's programs keep their caches. Empty if there is no such place.
std::string user_cache_folder();

// Each as NAME=VALUE.
std::vector<std::string> all_variables();

// Neither is safe while another thread reads the environment.
void set_variable(const char* name, const std::string& value);
void unset_variable(const char* name);

}  // namespace clproof::os
