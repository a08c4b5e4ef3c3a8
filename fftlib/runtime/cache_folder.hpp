#pragma once

#include <cstddef>
#include <cstdint>
#include <filesystem>
#include <string>
#include <string_view>

// The program cache's files. No failure of the file system is an error: the program is built instead.
namespace clproof::fft {

std::uint64_t hash_of(std::string_view bytes);

// The library's names of files are UTF-8 on Windows, whatever the user's code page.
std::filesystem::path path_of(const std::string& name);

void create_private_folder(const std::filesystem::path& folder);

// Empty if there is no entry for the key, or only a damaged one.
std::string read_cache_entry(const std::string& folder, const std::string& key);

// Then removes the entries that were used longest ago, until the rest take at most `max_bytes`.
void write_cache_entry(const std::string& folder, const std::string& key, const std::string& binary,
                       std::size_t max_bytes);

}  // namespace clproof::fft
