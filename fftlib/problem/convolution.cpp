#include "clproof/fft/convolution.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <bit>

#include "numbers/factors.hpp"
#include "problem/rules.hpp"

namespace clproof::fft {
namespace {

struct Padding {
  std::size_t length;  // of the transforms
  std::size_t start;
  std::size_t kept;
};

// Even, which halves the work on real data. A power of two is quicker for each point, and wins if it is near.
std::size_t quick_length(std::size_t least) {
  const std::size_t half = (least + 1) / 2;
  const std::size_t power = std::bit_ceil(half);
  return 2 * (power - half <= half / 8 ? power : smooth_numbers(half, power, 5).front());
}

// The linear result has the points 0 to signal + kernel - 2, of which `kept` from `first` on are wanted. A
// circular one of length L adds point L + i to point i, so those beyond L may land only on points before
// `first`. A correlation's point 0 is the lag 1 - kernel.
Padding padding_for(std::size_t signal, std::size_t kernel, const Convolution& convolution) {
  const Boundary boundary = convolution.boundary;
  require_valid(kernel <= signal || boundary == Boundary::kFull || boundary == Boundary::kSame,
                fmt::format("a kernel of {} points is longer than the signal of {}", kernel, signal));
  if (boundary == Boundary::kCircular) return {signal, 0, signal};
  const std::size_t full = signal + kernel - 1;
  std::size_t kept = full;
  if (boundary != Boundary::kFull) kept = boundary == Boundary::kSame ? signal : signal - kernel + 1;
  const std::size_t first = (full - kept) / 2;
  const std::size_t length = quick_length(std::max(full - first, kernel));
  const std::size_t lag = convolution.product == Product::kCorrelation ? kernel - 1 : 0;
  return {length, (first + length - lag) % length, kept};
}

ConvolutionProblems checked_problems_of(const Convolution& convolution) {
  const bool is_real = convolution.format == Format::kReal;
  require_valid(is_real || convolution.format == Format::kInterleaved, "the data is real or interleaved");
  require_valid(convolution.product != Product::kNone, "the product is a convolution or a correlation");
  const std::vector<std::size_t>& shape = convolution.shape;
  const std::vector<std::size_t> axes = resolved(ArrayProblem{shape, convolution.axes}).axes;
  require_valid(convolution.kernel_shape.size() == shape.size(),
                "the kernel has another number of dimensions than the signal");
  check_points(convolution.kernel_shape);

  ArrayProblem signal{.shape = shape,
                      .axes = axes,
                      .precision = convolution.precision,
                      .placement = Placement::kOutOfPlace,
                      .input = {.format = convolution.format, .extents = shape},
                      .output = {.format = convolution.format, .extents = shape},
                      .product = convolution.product};
  ArrayProblem kernel{.shape = convolution.kernel_shape,
                      .axes = axes,
                      .precision = convolution.precision,
                      .placement = Placement::kOutOfPlace,
                      .input = {.format = convolution.format, .extents = convolution.kernel_shape},
                      .output = {is_real ? Format::kHermitianInterleaved : Format::kInterleaved}};
  signal.output.starts.resize(shape.size());
  for (const std::size_t axis : axes) {
    const Padding padding = padding_for(shape[axis], convolution.kernel_shape[axis], convolution);
    signal.shape[axis] = kernel.shape[axis] = padding.length;
    signal.output.starts[axis] = padding.start;
    signal.output.extents[axis] = padding.kept;
  }
  const std::vector<std::ptrdiff_t> strides = resolved(kernel).output.strides;
  for (std::size_t i = 0; i < shape.size(); ++i) {
    require_valid(
        kernel.shape[i] == 1 || kernel.shape[i] == signal.shape[i],
        fmt::format("there are {} kernels along dimension {}, for {} signals", kernel.shape[i], i, shape[i]));
    signal.spectrum_strides.push_back(kernel.shape[i] == 1 ? 0 : strides[i]);
  }
  resolved(signal);
  return {kernel, signal};
}

}  // namespace

ConvolutionProblems problems_of(const Convolution& convolution) {
  return refusing_overflow([&] { return checked_problems_of(convolution); });
}

}  // namespace clproof::fft
