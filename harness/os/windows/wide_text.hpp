#pragma once

#include <filesystem>
#include <string>
#include <string_view>

// Windows' calls for narrow text lose every letter outside the user's code page, so only the wide ones are
// made. A path converts between UTF-8 and UTF-16.
namespace clproof::os {

inline std::wstring to_wide(std::string_view utf8) {
  return std::filesystem::path(std::u8string(utf8.begin(), utf8.end())).wstring();
}

inline std::string to_utf8(std::wstring_view wide) {
  const std::u8string utf8 = std::filesystem::path(wide).u8string();
  return {utf8.begin(), utf8.end()};
}

}  // namespace clproof::os
