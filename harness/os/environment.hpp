#pragma once

#include <string>
#include <vector>

namespace clproof::os {

// Empty if the variable is not set.
std::string variable(const char* name);

// Each as NAME=VALUE.
std::vector<std::string> all_variables();

// Neither is safe while another thread reads the environment.
void set_variable(const char* name, const std::string& value);
void unset_variable(const char* name);

}  // namespace clproof::os
