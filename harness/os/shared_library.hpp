#pragma once

#include <string>

namespace clproof::os {

// It stays loaded until the process ends, since drivers do not survive being unloaded.
class SharedLibrary {
 public:
  explicit SharedLibrary(const std::string& name);

  bool is_loaded() const { return handle_ != nullptr; }

  // Why it did not load.
  const std::string& error() const { return error_; }

  // Null if it has no such symbol, or did not load.
  void* find(const char* symbol) const;

 private:
  void* handle_;
  std::string error_;
};

}  // namespace clproof::os
