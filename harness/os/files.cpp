#include "os/files.hpp"

#include <fcntl.h>
#include <fnmatch.h>
#include <sys/file.h>
#include <unistd.h>

#include <cerrno>
#include <cstdlib>
#include <system_error>

namespace clproof::os {

namespace fs = std::filesystem;

std::FILE* open_for_writing(const fs::path& file, bool append) {
  return std::fopen(file.c_str(), append ? "abe" : "wbe");
}

bool sync_to_disk(std::FILE* stream) {
  // EINVAL: the file system cannot sync.
  return fdatasync(fileno(stream)) == 0 || errno == EINVAL;
}

std::optional<Descriptor> try_lock(const fs::path& file) {
  Descriptor opened(open(file.c_str(), O_RDWR | O_CREAT | O_CLOEXEC, 0666));
  if (!opened.is_open()) {
    const int error = errno;
    throw std::system_error(error, std::generic_category(),
                            "cannot write in '" + file.parent_path().string() + "'");
  }
  if (flock(opened.get(), LOCK_EX | LOCK_NB) != 0 && errno == EWOULDBLOCK) return std::nullopt;
  return opened;
}

fs::path create_temporary_folder() {
  std::string pattern = (fs::temp_directory_path() / "clproof-XXXXXX").string();
  if (mkdtemp(pattern.data()) != nullptr) return pattern;
  const int error = errno;
  throw std::system_error(error, std::generic_category(), "cannot create " + pattern);
}

bool matches_glob(const std::string& pattern, const std::string& text) {
  return fnmatch(pattern.c_str(), text.c_str(), FNM_NOESCAPE) == 0;
}

}  // namespace clproof::os
