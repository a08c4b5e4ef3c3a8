#include <cmath>

#include "transform_checks/fftw.hpp"
#include "transform_checks/reference.hpp"

// The dense order has the transformed axes first. So each in turn is the fastest, is transformed, and is then
// made the slowest of them.
namespace clproof {
namespace {

using fft::ArrayProblem;

bool is_backward(const ArrayProblem& problem) {
  return problem.direction ? problem.direction == fft::Direction::kBackward
                           : fft::is_hermitian(problem.input.format);
}

// The transformed axes in dense order, with the kinds that are computed along them.
fft::DctProblem dense_axes(const ArrayProblem& problem) {
  const std::vector<std::size_t> axes = axes_of(problem);
  fft::DctProblem dense{.precision = problem.precision};
  for (std::size_t i = axes.size(); i-- > 0;) {
    dense.lengths.push_back(problem.shape[axes[i]]);
    if (problem.kinds.empty()) continue;
    // Types II and III are each other's inverse, and I and IV their own.
    const auto kind = static_cast<unsigned>(problem.kinds[i % problem.kinds.size()]);
    const bool swaps = is_backward(problem) && (kind % 4 == 1 || kind % 4 == 2);
    dense.kinds.push_back(static_cast<fft::DctKind>(swaps ? kind ^ 3U : kind));
  }
  return dense;
}

// Transposes each matrix of `points` values, whose rows have `length`.
template <class Wide>
std::vector<Wide> turned(const std::vector<Wide>& data, std::size_t length, std::size_t points,
                         std::size_t parts) {
  std::vector<Wide> result(data.size());
  for (std::size_t from = 0; from < data.size() / parts; ++from) {
    const std::size_t within = from % points;
    const std::size_t to = from - within + within % length * (points / length) + within / length;
    std::copy_n(&data[from * parts], parts, &result[to * parts]);
  }
  return result;
}

// Whole complex lines. A point of a half spectrum stands for its mirror image too, and together they give
// twice the real part of what it gives alone.
template <class Wide>
std::vector<Wide> as_complex(const std::vector<Wide>& data, fft::Format format, std::size_t length) {
  if (format != fft::Format::kReal && !fft::is_hermitian(format)) return data;
  const std::size_t parts = format == fft::Format::kReal ? 1 : 2;
  const std::size_t row = format == fft::Format::kReal ? length : 1 + length / 2;
  std::vector<Wide> whole(data.size() / parts / row * length * 2);
  for (std::size_t i = 0; i < data.size(); ++i) {
    const std::size_t k = i / parts % row;
    const bool has_mirror = parts == 2 && k != 0 && 2 * k != length;
    whole[2 * (i / parts / row * length + k) + i % parts] = data[i] * (has_mirror ? 2 : 1);
  }
  return whole;
}

template <class Wide>
std::vector<Wide> as_stored(const std::vector<Wide>& whole, fft::Format format, std::size_t length) {
  std::vector<Wide> data;
  for (std::size_t i = 0; i < whole.size(); ++i) {
    const bool is_dropped =
        format == fft::Format::kReal ? i % 2 == 1 : fft::is_hermitian(format) && i / 2 % length > length / 2;
    if (!is_dropped) data.push_back(whole[i]);
  }
  return data;
}

template <class Wide>
Wide factor_of(const ArrayProblem& problem, Wide logical_points) {
  using enum fft::Normalization;
  const auto scale = static_cast<Wide>(problem.scale);
  if (problem.normalization == kOrtho) return scale / std::sqrt(logical_points);
  return problem.normalization == (is_backward(problem) ? kBackward : kForward) ? scale / logical_points
                                                                                : scale;
}

}  // namespace

template <class Wide>
std::vector<Wide> array_reference(const ArrayProblem& problem, std::vector<Wide> data) {
  const fft::DctProblem axes = dense_axes(problem);
  const bool is_fourier = problem.kinds.empty();
  const bool is_weighted =
      problem.orthogonalize.value_or(problem.normalization == fft::Normalization::kOrtho);
  const std::size_t parts = is_fourier ? 2 : 1;
  const std::size_t points = Grid{axes.lengths}.size();
  if (is_fourier) data = as_complex(data, problem.input.format, axes.lengths[0]);
  Wide logical_points = 1;
  for (std::size_t axis = 0; axis < axes.lengths.size(); ++axis) {
    const std::size_t length = axes.lengths[axis];
    const std::size_t lines = data.size() / parts / length;
    if (is_fourier) {
      const fft::Direction direction =
          is_backward(problem) ? fft::Direction::kBackward : fft::Direction::kForward;
      FftwPlan<Wide>({.lengths = {length}, .batch = lines, .direction = direction}, data.data(), 1).execute();
    } else {
      const fft::DctProblem line{{length}, {axes.kinds[axis]}, lines, problem.precision, is_weighted};
      data = dct_reference(line, std::move(data));
    }
    logical_points *= static_cast<Wide>(is_fourier ? length : logical_length(axes, axis));
    data = turned(data, length, points, parts);
  }
  // An orthonormal line has been divided by the root of its logical length.
  const Wide factor =
      factor_of(problem, logical_points) * (!is_fourier && is_weighted ? std::sqrt(logical_points) : 1);
  for (Wide& value : data) value *= factor;
  return is_fourier ? as_stored(data, problem.output.format, axes.lengths[0]) : data;
}

template std::vector<double> array_reference(const ArrayProblem&, std::vector<double>);
template std::vector<long double> array_reference(const ArrayProblem&, std::vector<long double>);

TransformRule rule_for(const ArrayProblem& problem, const ocl::DeviceFacts& facts) {
  const fft::DctProblem axes = dense_axes(problem);
  if (!problem.kinds.empty()) return rule_for(axes, facts);
  return {.lengths = axes.lengths,
          .is_complex = problem.output.format != fft::Format::kReal,
          .round_trip = problem.product != fft::Product::kNone,
          .rounds_toward_zero = rounds_toward_zero(problem.precision, facts)};
}

}  // namespace clproof
