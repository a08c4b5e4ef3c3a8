#pragma once

#include <cstddef>
#include <vector>

#include "clproof/fft/array.hpp"

// The padding and cropping of a convolution or a correlation, worked out; docs/convolution.md is the manual.
namespace clproof::fft {

// The part of the result that is kept. The last three are linear, and mean what they do in scipy.signal.
enum class Boundary { kCircular, kFull, kSame, kValid };

struct Convolution {
  std::vector<std::size_t> shape;         // of the signal, batches included
  std::vector<std::size_t> axes;          // empty: all
  std::vector<std::size_t> kernel_shape;  // along a batch dimension 1, or a kernel for each item
  Boundary boundary = Boundary::kFull;
  Product product = Product::kConvolution;
  Format format = Format::kReal;  // or kInterleaved
  Precision precision = Precision::kSingle;
};

// Both are packed and out of place. Their layouts and other members may be changed before planning.
struct ConvolutionProblems {
  ArrayProblem kernel;  // from the kernel to its spectrum
  ArrayProblem signal;  // from the signal and that spectrum to the result
};

// Throws an Error for a convolution that is wrong on any device.
ConvolutionProblems problems_of(const Convolution& convolution);

}  // namespace clproof::fft
