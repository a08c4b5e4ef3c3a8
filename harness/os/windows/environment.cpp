#include "os/environment.hpp"

#include <windows.h>

#include "os/windows/wide_text.hpp"

namespace clproof::os {

// Not _wgetenv(), which reads a copy that misses the changes of a program with another C runtime.
std::optional<std::string> find_variable(const char* name) {
  const std::wstring wide_name = to_wide(name);
  std::wstring value;
  // The answer is the length of the value if it fits, and otherwise the room that it needs.
  DWORD answer = GetEnvironmentVariableW(wide_name.c_str(), nullptr, 0);
  if (answer == 0) return std::nullopt;
  while (answer > value.size()) {
    value.resize(answer);
    answer = GetEnvironmentVariableW(wide_name.c_str(), value.data(), answer);
  }
  return to_utf8({value.data(), answer});
}

std::string user_cache_folder() {
  return variable("LOCALAPPDATA");
}

}  // namespace clproof::os
