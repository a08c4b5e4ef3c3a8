#pragma once

#include <filesystem>
#include <string>

#include "report/results.hpp"

namespace clproof {

// share/clproof/baselines, found from the running program.
std::filesystem::path shipped_baselines_folder();

// The suite's baseline for this driver according to the folder's index.csv; empty if there is none.
std::filesystem::path find_baseline(const std::filesystem::path& folder, const std::string& suite,
                                    const DeviceRecord& device);

}  // namespace clproof
