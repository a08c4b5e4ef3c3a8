#pragma once

#include <span>
#include <string>
#include <vector>

#include "clproof/ocl/context.hpp"
// After the project's OpenCL headers, which set the version.
#include "clFFT.h"

namespace clproof::testing {

// Ours or the system's clFFT. It stays loaded, as it would in a program.
class LoadedLibrary {
 public:
  static LoadedLibrary ours();
  static bool has_real();
  static LoadedLibrary real();

  // The file that the functions come from.
  std::string file() const;

  template <class Function>
  Function* find(const char* name) const {
    return reinterpret_cast<Function*>(address_of(name));
  }

 private:
  explicit LoadedLibrary(const std::string& path);
  void* address_of(const char* name) const;

  void* handle_;
};

// CLFFT(library, Setup)(nullptr) calls that library's clfftSetup().
#define CLFFT(library, name) (library).find<decltype(clfft##name)>("clfft" #name)

ocl::OpenDevice open_best_device();

template <class Real>
ocl::Buffer upload(const ocl::OpenDevice& device, const std::vector<Real>& values);

template <class Real>
std::vector<Real> download(const ocl::OpenDevice& device, const ocl::Buffer& buffer);

}  // namespace clproof::testing
