#pragma once

#include <fmt/format.h>
#include <fmt/ranges.h>

#include <stdexcept>
#include <vector>

#include "cases/case_context.hpp"
#include "os/shared_library.hpp"

namespace clproof {

// A library that is loaded at run time, of C functions that return a Status of 0 for success.
template <class Status>
class LoadedLibrary {
 public:
  // Takes the first that loads, or throws SkipCase.
  explicit LoadedLibrary(const std::vector<const char*>& names) : library_(first_that_loads(names)) {}

  // The arguments must have exactly the types of the function's parameters. `Function` is its type, which
  // needs stating only if it is variadic.
  template <class Function = void, class... Arguments>
  Status status_of(const char* name, Arguments... arguments) const {
    using Called = std::conditional_t<std::is_void_v<Function>, Status(Arguments...), Function>;
    void* symbol = library_.find(name);
    return symbol == nullptr ? -1 : reinterpret_cast<Called*>(symbol)(arguments...);
  }

  template <class Function = void, class... Arguments>
  void call(const char* name, Arguments... arguments) const {
    if (const Status status = status_of<Function>(name, arguments...); status != 0) {
      throw std::runtime_error(fmt::format("{} returns {}", name, status));
    }
  }

 private:
  static os::SharedLibrary first_that_loads(const std::vector<const char*>& names) {
    for (const char* name : names) {
      if (os::SharedLibrary library(name); library.is_loaded()) return library;
    }
    throw SkipCase(fmt::format("{} does not load", fmt::join(names, " or ")));
  }

  os::SharedLibrary library_;
};

}  // namespace clproof
