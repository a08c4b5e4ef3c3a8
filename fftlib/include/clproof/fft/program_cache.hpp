#pragma once

#include <cstddef>
#include <list>
#include <memory>
#include <mutex>
#include <string>

#include "clproof/fft/wisdom.hpp"
#include "clproof/ocl/handle.hpp"

namespace clproof::fft {

// Program binaries in memory and on disk, keyed by source, build options, device and driver. It holds no
// OpenCL object. Threads may share a cache, and processes a folder.
class ProgramCache {
 public:
  static constexpr std::size_t kDefaultBytes = std::size_t{256} << 20;

  // An empty `folder` keeps programs in memory only. The folder holds at most `max_bytes`, and memory a
  // quarter of that; the entries that were used longest ago go first.
  explicit ProgramCache(std::string folder, std::size_t max_bytes = kDefaultBytes);

  // The process's own, in $CLPROOF_CACHE_DIR, $XDG_CACHE_HOME/clproof or ~/.cache/clproof.
  static std::shared_ptr<ProgramCache> shared();

  // A damaged entry is rebuilt, and a folder that cannot be written is done without.
  ocl::Program build(cl_context context, cl_device_id device, const std::string& source,
                     const std::string& options);

  // In the file wisdom.txt of the folder.
  Wisdom& wisdom() { return wisdom_; }

 private:
  struct Entry {
    std::string key;
    std::string binary;
  };

  std::string recall(const std::string& key);
  void remember(const std::string& key, const std::string& binary);

  std::string folder_;
  std::size_t max_bytes_;
  Wisdom wisdom_;
  std::mutex mutex_;
  std::list<Entry> recent_;  // the newest first
};

}  // namespace clproof::fft
