#pragma once

#include <cstddef>
#include <cstdint>
#include <span>
#include <vector>

#include "cases/findings.hpp"

// The host's part of the accuracy test that IEEE Std 1180-1990 sets for the inverse 8x8 DCT.
namespace clproof::dct_checks::ieee1180 {

constexpr std::size_t kBlocks = 10000;
constexpr std::size_t kPixels = 64;

// Pixels from -low to high, times the sign.
struct PixelRange {
  int low;
  int high;
  int sign;
};

// kBlocks blocks, one after the other, from the standard's generator.
std::vector<double> pixels(const PixelRange& range);

// Their DCT, rounded and clipped to 12 bits: the input of the inverse under test.
std::vector<double> coefficients(const PixelRange& range);

// Rounds and clips both inverses to 9 bits, and holds their differences to the standard's five limits.
void judge(Findings& findings, std::span<const float> actual, std::span<const double> reference);

}  // namespace clproof::dct_checks::ieee1180
