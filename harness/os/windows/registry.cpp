#include "os/windows/registry.hpp"

#include <windows.h>

#include <memory>
#include <type_traits>

#include "os/windows/wide_text.hpp"

namespace clproof::os {

std::map<std::string, std::uint32_t> machine_registry_numbers(const std::string& key) {
  HKEY opened = nullptr;
  if (RegOpenKeyExW(HKEY_LOCAL_MACHINE, to_wide(key).c_str(), 0, KEY_QUERY_VALUE, &opened) != ERROR_SUCCESS)
    return {};
  const std::unique_ptr<std::remove_pointer_t<HKEY>, decltype(&RegCloseKey)> owner(opened, &RegCloseKey);

  constexpr DWORD kRoomForAnyName = 16384;
  std::wstring name(kRoomForAnyName, L'\0');
  std::map<std::string, std::uint32_t> numbers;
  for (DWORD index = 0;; ++index) {
    DWORD length = kRoomForAnyName;
    DWORD type = REG_NONE;
    DWORD number = 0;
    DWORD bytes = sizeof number;
    const LSTATUS status = RegEnumValueW(opened, index, name.data(), &length, nullptr, &type,
                                         reinterpret_cast<BYTE*>(&number), &bytes);
    if (status == ERROR_MORE_DATA) continue;  // longer than a number
    if (status != ERROR_SUCCESS) return numbers;
    if (type == REG_DWORD) numbers[to_utf8({name.data(), length})] = number;
  }
}

}  // namespace clproof::os
