#pragma once

#include <string_view>

#include "clproof/fft/array.hpp"
#include "status.hpp"

// From the C interface's arguments to the library's. All throw BadArgument.
namespace clproof::fft::c {

void require_pointer(const void* pointer, std::string_view name);

ArrayProblem problem_of(const clproof_fft_array* given);
Arguments arguments_of(const clproof_fft_arguments* given);
Buffers buffers_of(const clproof_fft_buffers* given);
Options options_of(unsigned flags);

}  // namespace clproof::fft::c
