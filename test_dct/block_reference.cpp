#include "block_reference.hpp"

#include <algorithm>
#include <array>
#include <cmath>
#include <numbers>

namespace clproof::dct_checks {
namespace {

constexpr std::size_t kSide = 8;

// For each length, the weight of each input in each output.
template <class Real>
using Weights = std::array<std::array<std::array<Real, kSide>, kSide>, kSide + 1>;

template <class Real>
Weights<Real> make_weights(fft::Direction direction) {
  Weights<Real> weights{};
  for (std::size_t length = 1; length <= kSide; ++length) {
    const auto size = static_cast<long double>(length);
    for (std::size_t k = 0; k < length; ++k) {
      for (std::size_t n = 0; n < length; ++n) {
        const long double angle =
            std::numbers::pi_v<long double> * ((2 * n + 1) * k % (4 * length)) / (2 * size);
        Real& weight = direction == fft::Direction::kForward ? weights[length][k][n] : weights[length][n][k];
        weight = static_cast<Real>(std::sqrt((k == 0 ? 1 : 2) / size) * std::cos(angle));
      }
    }
  }
  return weights;
}

// Transforms each run of 8 along one line of an image.
template <class Real>
void transform_line(const Weights<Real>& weights, Real* line, std::size_t count, std::size_t stride) {
  for (std::size_t start = 0; start < count; start += kSide) {
    const std::size_t length = std::min(kSide, count - start);
    std::array<Real, kSide> sums{};
    for (std::size_t out = 0; out < length; ++out) {
      for (std::size_t in = 0; in < length; ++in)
        sums[out] += weights[length][out][in] * line[(start + in) * stride];
    }
    for (std::size_t out = 0; out < length; ++out) line[(start + out) * stride] = sums[out];
  }
}

}  // namespace

template <class Real>
std::vector<Real> block_reference(const fft::BlockDctProblem& problem, std::vector<Real> images) {
  const Weights<Real> weights = make_weights<Real>(problem.direction);
  const std::size_t width = problem.width;
  for (std::size_t image = 0; image < problem.batch; ++image) {
    for (std::size_t top = 0; top < problem.height; top += kSide) {
      Real* band = &images[(image * problem.height + top) * width];
      const std::size_t rows = std::min(kSide, problem.height - top);
      for (std::size_t y = 0; y < rows; ++y) transform_line(weights, band + y * width, width, 1);
      for (std::size_t x = 0; x < width; ++x) transform_line(weights, band + x, rows, width);
    }
  }
  return images;
}

template std::vector<double> block_reference(const fft::BlockDctProblem&, std::vector<double>);
template std::vector<long double> block_reference(const fft::BlockDctProblem&, std::vector<long double>);

}  // namespace clproof::dct_checks
