#pragma once

#include <filesystem>
#include <optional>

namespace clproof {

// Moves a folder's result files, journal and reproducers to a new folder in its .earlier/, and returns that;
// nothing if it held none. Of the short, finished runs there, only the latest few stay.
std::optional<std::filesystem::path> move_run_aside(const std::filesystem::path& folder);

}  // namespace clproof
