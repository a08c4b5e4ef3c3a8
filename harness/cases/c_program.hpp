#pragma once

#include <span>
#include <string>
#include <string_view>

#include "clproof/ocl/device.hpp"

// What the stand-alone C programs that reproduce failures have in common.
namespace clproof {

std::string c_string(std::string_view text);

// The start of a C program. `comment` is clproof's own text, never the driver's. It defines check(code,
// call), and build(argc, argv), which sets device, context, queue and program. If `spirv` is given, that is
// loaded, and the source is only there to be read.
std::string c_program_start(const std::string& comment, const ocl::DeviceFacts& device,
                            const std::string& options, const std::string& source,
                            std::span<const unsigned char> spirv = {});

}  // namespace clproof
