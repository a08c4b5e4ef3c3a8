#pragma once

#include <cstddef>
#include <functional>
#include <vector>

#include "clproof/fft/plan.hpp"
#include "clproof/ocl/context.hpp"

namespace clproof {

// A transform in VkFFT's terms.
struct VkfftRequest {
  std::vector<std::size_t> lengths;
  std::size_t batch = 1;
  bool is_double = false;
  bool inverse = false;
  bool normalize = false;
  bool real = false;     // in place, rows are padded to 2 (1 + X/2) values
  int dct_type = 0;      // 1 to 4, or 0 for an FFT
  bool is_half = false;  // in memory; it computes in float

  // Of every axis but the first, whose elements are neighbours, and then of the batch. Empty: packed.
  std::vector<std::size_t> input_strides;
  std::vector<std::size_t> output_strides;
  bool skips_first_axis = false;

  // A convolution takes Buffers::spectrum in the order that kMakesSpectrum gives, for each batch item.
  enum Convolution { kNone, kMakesSpectrum, kConvolves } convolution = kNone;
};

// Returns what enqueues an execution on an in-order queue. `buffers` have the right sizes, and an output only
// out of place. Throws SkipCase if VkFFT refuses. Its header is 1.5 MB of code, so only this function's file
// includes it.
std::function<void(cl_command_queue, const fft::Buffers&)> plan_vkfft_application(
    const ocl::OpenDevice& device, const VkfftRequest& request, const fft::Buffers& buffers);

}  // namespace clproof
