#include "loaded_library.hpp"

#include <dlfcn.h>

#include <cstdlib>
#include <filesystem>
#include <stdexcept>

#include "clproof/ocl/buffer.hpp"
#include "clproof/ocl/selection.hpp"
#include "testing/run_program.hpp"

namespace clproof::testing {

LoadedLibrary::LoadedLibrary(const std::string& path) : handle_(dlopen(path.c_str(), RTLD_NOW | RTLD_LOCAL)) {
  if (handle_ == nullptr) throw std::runtime_error(dlerror());
  unsetenv("CLFFT_CACHE_PATH");  // no test may pass on the binaries of an earlier run
}

LoadedLibrary LoadedLibrary::ours() {
  return LoadedLibrary(built("lib/clfft/libclFFT.so.2"));
}

bool LoadedLibrary::has_real() {
  return std::filesystem::exists(CLPROOF_REAL_CLFFT);
}

LoadedLibrary LoadedLibrary::real() {
  return LoadedLibrary(CLPROOF_REAL_CLFFT);
}

std::string LoadedLibrary::file() const {
  Dl_info info{};
  dladdr(address_of("clfftEnqueueTransform"), &info);
  return info.dli_fname;
}

void* LoadedLibrary::address_of(const char* name) const {
  void* address = dlsym(handle_, name);
  if (address == nullptr) throw std::runtime_error(std::string(name) + " is not exported");
  return address;
}

ocl::OpenDevice open_best_device() {
  ocl::DeviceFilter filter;
  filter.take_environment();
  return ocl::OpenDevice(ocl::select_device(filter).id);
}

template <class Real>
ocl::Buffer upload(const ocl::OpenDevice& device, const std::vector<Real>& values) {
  ocl::Buffer buffer = ocl::create_buffer(device.context.get(), values.size() * sizeof(Real));
  ocl::write_buffer(device.queue.get(), buffer.get(), std::as_bytes(std::span(values)));
  return buffer;
}

template <class Real>
std::vector<Real> download(const ocl::OpenDevice& device, const ocl::Buffer& buffer) {
  std::vector<Real> values(ocl::buffer_bytes(buffer.get()) / sizeof(Real));
  ocl::read_buffer(device.queue.get(), buffer.get(), std::as_writable_bytes(std::span(values)));
  return values;
}

template ocl::Buffer upload(const ocl::OpenDevice&, const std::vector<float>&);
template ocl::Buffer upload(const ocl::OpenDevice&, const std::vector<double>&);
template std::vector<float> download(const ocl::OpenDevice&, const ocl::Buffer&);
template std::vector<double> download(const ocl::OpenDevice&, const ocl::Buffer&);

}  // namespace clproof::testing
