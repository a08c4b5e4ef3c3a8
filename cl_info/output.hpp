#pragma once

#include <string>
#include <vector>

#include "properties.hpp"

namespace clproof::info {

std::string as_text(const std::vector<PlatformReport>& platforms);
std::string as_json(const std::vector<PlatformReport>& platforms, const std::vector<std::string>& unloadable);

}  // namespace clproof::info
