#include "os/shared_library.hpp"

#include <dlfcn.h>

namespace clproof::os {

SharedLibrary::SharedLibrary(const std::string& name)
    : handle_(dlopen(name.c_str(), RTLD_LAZY | RTLD_LOCAL)), error_(is_loaded() ? "" : dlerror()) {}

void* SharedLibrary::find(const char* symbol) const {
  return is_loaded() ? dlsym(handle_, symbol) : nullptr;
}

}  // namespace clproof::os
