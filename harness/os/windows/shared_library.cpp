#include "os/shared_library.hpp"

#include <windows.h>

#include <array>

#include "os/windows/wide_text.hpp"

namespace clproof::os {
namespace {

std::string message_of(DWORD error) {
  std::array<wchar_t, 512> text{};
  const DWORD length = FormatMessageW(
      FORMAT_MESSAGE_FROM_SYSTEM | FORMAT_MESSAGE_IGNORE_INSERTS | FORMAT_MESSAGE_MAX_WIDTH_MASK, nullptr,
      error, 0, text.data(), static_cast<DWORD>(text.size()), nullptr);
  return to_utf8({text.data(), length}) + "(error " + std::to_string(error) + ")";
}

}  // namespace

SharedLibrary::SharedLibrary(const std::string& name) {
  const std::wstring wide_name = to_wide(name);
  handle_ = LoadLibraryW(wide_name.c_str());
  const DWORD error = GetLastError();
  if (!is_loaded()) error_ = name + ": " + message_of(error);
}

void* SharedLibrary::find(const char* symbol) const {
  if (!is_loaded()) return nullptr;
  return reinterpret_cast<void*>(GetProcAddress(static_cast<HMODULE>(handle_), symbol));
}

}  // namespace clproof::os
