#pragma once

#include <cstdint>
#include <map>
#include <string>

namespace clproof::os {

// The 32-bit values of a key under HKEY_LOCAL_MACHINE, by their names. None if the key cannot be read.
std::map<std::string, std::uint32_t> machine_registry_numbers(const std::string& key);

}  // namespace clproof::os
