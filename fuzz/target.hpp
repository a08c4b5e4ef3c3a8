#pragma once

#include <cstddef>
#include <cstdint>
#include <cstdio>
#include <cstdlib>
#include <fstream>
#include <string>
#include <string_view>

// An exception that leaves a target is a finding, as is a crash, a leak or a broken promise.
namespace clproof::fuzz {

inline std::string_view text_of(const std::uint8_t* data, std::size_t size) {
  return {reinterpret_cast<const char*>(data), size};
}

inline void require(bool holds, const char* promise) {
  if (holds) return;
  std::fprintf(stderr, "broken promise: %s\n", promise);
  std::abort();
}

// Unlike text::replace_file(), it does not wait for the disk.
inline void store(const std::string& file, std::string_view contents) {
  require(static_cast<bool>(std::ofstream(file, std::ios::binary) << contents << std::flush),
          "a temporary file can be written");
}

}  // namespace clproof::fuzz
