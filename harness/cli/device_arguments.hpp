#pragma once

#include <string>
#include <vector>

#include "cli/command_line.hpp"
#include "clproof/ocl/selection.hpp"

namespace clproof::cli {

// Adds --device and the words pid<N>, id<N> and the device types. Other words go to `names`, or are refused
// where that is null. After parsing, call filter.take_environment().
void add_device_arguments(CommandLine& command_line, ocl::DeviceFilter& filter,
                          std::vector<std::string>* names = nullptr,
                          const std::string& name_help = "A group, a case or a * pattern");

}  // namespace clproof::cli
