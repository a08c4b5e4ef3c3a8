#pragma once

#include <cstddef>

namespace clproof::builtins {

// Fills the results before a launch. It reads as a huge finite number in every floating type, and as no truth
// value.
constexpr std::byte kPoison{0x7B};

}  // namespace clproof::builtins
