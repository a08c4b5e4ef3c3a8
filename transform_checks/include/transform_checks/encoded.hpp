#pragma once

#include <cstdint>

#include "clproof/fft/types.hpp"

// 16-bit scalars on the host.
namespace clproof {

double decoded(fft::Encoding encoding, std::uint16_t bits);

// The value must be in range. It is rounded toward zero.
std::uint16_t encoded(fft::Encoding encoding, double value);

// Of all numbers that round to this half or bfloat16, the nearest to `wanted`. So the usual limits apply to
// what a device computed before it rounded, and a second rounding, or one in another mode, fails them.
double unrounded(fft::Encoding encoding, std::uint16_t bits, double wanted);

}  // namespace clproof
