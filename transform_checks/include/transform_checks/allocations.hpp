#pragma once

#include <cstddef>

namespace clproof {

// The bytes that this thread has asked of clCreateBuffer so far, whoever made the call.
std::size_t bytes_allocated();

}  // namespace clproof
