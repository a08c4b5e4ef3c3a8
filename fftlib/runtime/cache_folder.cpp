#include "runtime/cache_folder.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <cstdint>
#include <filesystem>
#include <fstream>
#include <random>
#include <string_view>
#include <vector>

namespace clproof::fft {
namespace {

namespace fs = std::filesystem;

// Marks the cache's own files, finished or not. Nothing else in the folder is ever removed.
constexpr std::string_view kExtension = ".clproof-program";
constexpr std::uintmax_t kLargestEntry = std::uintmax_t{1} << 30;

// An entry is this line, the whole key, then the binary. Drivers trust a binary, so it has a checksum.
std::string first_line(const std::string& key, std::string_view binary) {
  return fmt::format("clproof program, format 1, key {:016x}, checksum {:016x}\n", key.size(),
                     hash_of(binary));
}

fs::path entry_path(const std::string& folder, const std::string& key) {
  return path_of(folder) / fmt::format("{:016x}{}", hash_of(key), kExtension);
}

void trim(const std::string& folder, std::size_t max_bytes) {
  struct File {
    fs::file_time_type used;
    std::uintmax_t bytes;
    fs::path path;
  };
  std::vector<File> files;
  std::error_code error;
  for (fs::directory_iterator it(path_of(folder), error); !error && it != fs::directory_iterator();
       it.increment(error)) {
    if (it->path().extension() != kExtension) continue;
    std::error_code gone;
    const File file{it->last_write_time(gone), it->file_size(gone), it->path()};
    if (!gone) files.push_back(file);
  }
  std::ranges::sort(files, std::ranges::greater(), &File::used);
  std::uintmax_t kept = 0;
  for (const File& file : files) {
    if ((kept += file.bytes) > max_bytes) fs::remove(file.path, error);
  }
}

}  // namespace

// FNV-1a
std::uint64_t hash_of(std::string_view bytes) {
  std::uint64_t state = 0xCBF29CE484222325;
  for (const char byte : bytes) state = (state ^ static_cast<unsigned char>(byte)) * 0x100000001B3;
  return state;
}

fs::path path_of(const std::string& name) {
  return std::u8string(name.begin(), name.end());
}

// Whoever can write an entry can execute code in this process.
void create_private_folder(const fs::path& folder) {
  std::error_code error;
  if (fs::create_directories(folder, error)) fs::permissions(folder, fs::perms::owner_all, error);
}

std::string read_cache_entry(const std::string& folder, const std::string& key) {
  const fs::path path = entry_path(folder, key);
  const std::size_t binary_start = first_line(key, "").size() + key.size();
  std::error_code error;
  const std::uintmax_t bytes = fs::file_size(path, error);
  if (error || bytes <= binary_start || bytes > kLargestEntry) return {};

  std::string contents(bytes, '\0');
  if (!std::ifstream(path, std::ios::binary).read(contents.data(), static_cast<std::streamsize>(bytes)))
    return {};
  std::string binary = contents.substr(binary_start);
  if (!contents.starts_with(first_line(key, binary) + key)) return {};
  fs::last_write_time(path, fs::file_time_type::clock::now(), error);
  return binary;
}

void write_cache_entry(const std::string& folder, const std::string& key, const std::string& binary,
                       std::size_t max_bytes) {
  create_private_folder(path_of(folder));
  std::error_code error;

  // Renaming is atomic, so another process sees a whole entry or none.
  std::random_device random;
  const fs::path draft =
      path_of(folder) / fmt::format("draft-{:08x}{:08x}{}", random(), random(), kExtension);
  std::ofstream file(draft, std::ios::binary);
  file << first_line(key, binary) << key << binary;
  file.close();
  if (file) fs::rename(draft, entry_path(folder, key), error);
  fs::remove(draft, error);
  trim(folder, max_bytes);
}

}  // namespace clproof::fft
