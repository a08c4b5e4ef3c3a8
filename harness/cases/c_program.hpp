#pragma once

#include <string>
#include <string_view>

#include "cases/compiler.hpp"

// What the stand-alone C programs that reproduce failures have in common.
namespace clproof {

std::string c_string(std::string_view text);

// The start of a C program. `comment` is clproof's own text, never the driver's. It defines check(code,
// call); build(argc, argv), which sets device, context, queue and program; and compile(options), which
// returns the same program with other options. With SPIR-V, the source is only there to be read.
std::string c_program_start(const std::string& comment, const ocl::DeviceFacts& device, const Build& build);

// May follow that. It defines POISON, guarded_buffer(data, bytes) and count_stray_writes().
extern const char* const kGuardedBuffersInC;

}  // namespace clproof
