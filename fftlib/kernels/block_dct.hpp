#pragma once

#include <cstddef>

#include "codegen/stages.hpp"
#include "device/target.hpp"

namespace clproof::fft {

// A Point's line is the image, and its index is y * width + x.
struct Images {
  std::size_t width = 1;
  std::size_t height = 1;
  std::size_t batch = 1;
  Precision precision = Precision::kSingle;
};

// The orthonormal DCT-II of each 8x8 block, or backward its inverse.
Step block_dct_step(const Target& target, const Images& images, Direction direction, const Storage& ends);

}  // namespace clproof::fft
