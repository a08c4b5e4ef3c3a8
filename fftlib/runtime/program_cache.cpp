#include "clproof/fft/program_cache.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <utility>
#include <vector>

#include "clproof/ocl/program.hpp"
#include "clproof/ocl/query.hpp"
#include "os/environment.hpp"
#include "runtime/cache_folder.hpp"

namespace clproof::fft {
namespace {

std::string default_folder() {
  const std::string caches = os::user_cache_folder();
  return os::find_variable("CLPROOF_CACHE_DIR").value_or(caches.empty() ? "" : caches + "/clproof");
}

std::string key_of(cl_device_id device, const std::string& source, const std::string& options) {
  auto* platform = ocl::device_info<cl_platform_id>(device, CL_DEVICE_PLATFORM);
  std::string key = ocl::platform_info<std::string>(platform, CL_PLATFORM_VERSION) + "\n";
  for (const cl_device_info name : {CL_DEVICE_VENDOR, CL_DEVICE_NAME, CL_DEVICE_VERSION, CL_DRIVER_VERSION}) {
    key += ocl::device_info<std::string>(device, name) + "\n";
  }
  return fmt::format("{}{} {}\n{}", key, options.size(), options, source);
}

// Null if the driver turns the binary down.
ocl::Program from_binary(cl_context context, cl_device_id device, const std::string& binary,
                         const std::string& options) {
  const std::size_t size = binary.size();
  const auto* bytes = reinterpret_cast<const unsigned char*>(binary.data());
  try {
    auto program = ocl::Program::create("clCreateProgramWithBinary", clCreateProgramWithBinary, context, 1U,
                                        &device, &size, &bytes, nullptr);
    ocl::build(program, device, options);
    return program;
  } catch (const ocl::Error&) {
    return {};
  }
}

template <class T>
std::vector<T> program_info(const ocl::Program& program, cl_program_info name) {
  return ocl::query<std::vector<T>>("clGetProgramInfo", clGetProgramInfo, program.get(), name);
}

// Empty if the driver gives none.
std::string binary_of(const ocl::Program& program, cl_device_id device) {
  try {
    const auto devices = program_info<void*>(program, CL_PROGRAM_DEVICES);
    const auto sizes = program_info<std::size_t>(program, CL_PROGRAM_BINARY_SIZES);
    std::vector<std::string> binaries(sizes.size());
    std::vector<char*> starts;
    for (std::size_t i = 0; i < sizes.size(); ++i) {
      binaries[i].resize(sizes[i]);
      starts.push_back(binaries[i].data());
    }
    ocl::check(clGetProgramInfo(program.get(), CL_PROGRAM_BINARIES, starts.size() * sizeof(char*),
                                starts.data(), nullptr),
               "clGetProgramInfo");
    const auto position = static_cast<std::size_t>(std::ranges::find(devices, device) - devices.begin());
    return position < binaries.size() ? binaries[position] : std::string();
  } catch (const ocl::Error&) {
    return {};
  }
}

}  // namespace

ProgramCache::ProgramCache(std::string folder, std::size_t max_bytes)
    : folder_(std::move(folder)),
      max_bytes_(max_bytes),
      wisdom_(folder_.empty() ? "" : folder_ + "/wisdom.txt") {}

std::shared_ptr<ProgramCache> ProgramCache::shared() {
  static const auto kShared = std::make_shared<ProgramCache>(default_folder());
  return kShared;
}

std::string ProgramCache::recall(const std::string& key) {
  const std::lock_guard lock(mutex_);
  const auto found = std::ranges::find(recent_, key, &Entry::key);
  return found == recent_.end() ? std::string() : found->binary;
}

void ProgramCache::remember(const std::string& key, const std::string& binary) {
  const std::lock_guard lock(mutex_);
  recent_.remove_if([&](const Entry& entry) { return entry.key == key; });
  recent_.push_front({key, binary});
  std::size_t kept = 0;
  recent_.remove_if(
      [&](const Entry& entry) { return (kept += entry.key.size() + entry.binary.size()) > max_bytes_ / 4; });
}

ocl::Program ProgramCache::build(cl_context context, cl_device_id device, const std::string& source,
                                 const std::string& options) {
  // The key cannot see the contents of a file that a callback includes.
  if (source.find("include") != std::string::npos)
    return ocl::build_program(context, device, source, options);

  const std::string key = key_of(device, source, options);
  std::string binary = recall(key);
  if (binary.empty() && !folder_.empty()) binary = read_cache_entry(folder_, key);
  ocl::Program program = binary.empty() ? ocl::Program() : from_binary(context, device, binary, options);
  if (!program) {
    program = ocl::build_program(context, device, source, options);
    binary = binary_of(program, device);
    if (!binary.empty() && !folder_.empty()) write_cache_entry(folder_, key, binary, max_bytes_);
  }
  if (!binary.empty()) remember(key, binary);
  return program;
}

}  // namespace clproof::fft
