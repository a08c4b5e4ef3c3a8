#pragma once

#include <cstddef>
#include <functional>
#include <vector>

#include "clproof/ocl/context.hpp"

namespace clproof {

// A packed transform in place, in VkFFT's terms.
struct VkfftRequest {
  std::vector<std::size_t> lengths;
  std::size_t batch = 1;
  bool is_double = false;
  bool inverse = false;
  bool normalize = false;
  bool real = false;  // rows are padded to 2 (1 + X/2) values
  int dct_type = 0;   // 1 to 4, or 0 for an FFT
};

// Returns what enqueues an execution on a buffer, on an in-order queue. `buffer` is one of the right size.
// Throws SkipCase if VkFFT refuses. Its header is 1.5 MB of code, so only this function's file includes it.
std::function<void(cl_command_queue, cl_mem)> plan_vkfft_application(const ocl::OpenDevice& device,
                                                                     const VkfftRequest& request,
                                                                     cl_mem buffer);

}  // namespace clproof
