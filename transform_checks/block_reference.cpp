#include <algorithm>
#include <array>
#include <cmath>
#include <numbers>

#include "transform_checks/reference.hpp"

namespace clproof {
namespace {

constexpr std::size_t kSide = 8;

// For each length, the weight of each input in each output.
template <class Wide>
using Weights = std::array<std::array<std::array<Wide, kSide>, kSide>, kSide + 1>;

template <class Wide>
Weights<Wide> make_weights(fft::Direction direction) {
  Weights<Wide> weights{};
  for (std::size_t length = 1; length <= kSide; ++length) {
    const auto size = static_cast<long double>(length);
    for (std::size_t k = 0; k < length; ++k) {
      for (std::size_t n = 0; n < length; ++n) {
        const long double angle =
            std::numbers::pi_v<long double> * ((2 * n + 1) * k % (4 * length)) / (2 * size);
        Wide& weight = direction == fft::Direction::kForward ? weights[length][k][n] : weights[length][n][k];
        weight = static_cast<Wide>(std::sqrt((k == 0 ? 1 : 2) / size) * std::cos(angle));
      }
    }
  }
  return weights;
}

// Transforms each 8 values along one line of an image.
template <class Wide>
void transform_line(const Weights<Wide>& weights, Wide* line, std::size_t count, std::size_t stride) {
  for (std::size_t start = 0; start < count; start += kSide) {
    const std::size_t length = std::min(kSide, count - start);
    std::array<Wide, kSide> sums{};
    for (std::size_t out = 0; out < length; ++out) {
      for (std::size_t in = 0; in < length; ++in)
        sums[out] += weights[length][out][in] * line[(start + in) * stride];
    }
    for (std::size_t out = 0; out < length; ++out) line[(start + out) * stride] = sums[out];
  }
}

}  // namespace

TransformRule rule_for(const fft::BlockDctProblem& problem, const ocl::DeviceFacts& facts) {
  return {.lengths = {kSide, kSide},
          .is_complex = false,
          .rounds_toward_zero = rounds_toward_zero(problem.precision, facts)};
}

template <class Wide>
std::vector<Wide> dct_reference(const fft::BlockDctProblem& problem, std::vector<Wide> images) {
  const Weights<Wide> weights = make_weights<Wide>(problem.direction);
  const std::size_t width = problem.width;
  for (std::size_t image = 0; image < problem.batch; ++image) {
    for (std::size_t top = 0; top < problem.height; top += kSide) {
      Wide* band = &images[(image * problem.height + top) * width];
      const std::size_t rows = std::min(kSide, problem.height - top);
      for (std::size_t y = 0; y < rows; ++y) transform_line(weights, band + y * width, width, 1);
      for (std::size_t x = 0; x < width; ++x) transform_line(weights, band + x, rows, width);
    }
  }
  return images;
}

template std::vector<double> dct_reference(const fft::BlockDctProblem&, std::vector<double>);
template std::vector<long double> dct_reference(const fft::BlockDctProblem&, std::vector<long double>);

}  // namespace clproof
