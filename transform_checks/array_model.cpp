#include "transform_checks/array_model.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <complex>
#include <cstdint>
#include <cstring>

#include "transform_checks/encoded.hpp"

namespace clproof {
namespace {

using fft::ArrayProblem;
using fft::Format;

constexpr std::uint32_t kMixer = 0x9E3779B1U;

ArrayProblem without_windows(ArrayProblem problem) {
  for (fft::ArrayLayout* layout : {&problem.input, &problem.output}) *layout = {layout->format};
  problem.placement = fft::Placement::kOutOfPlace;
  return problem;
}

template <class T>
std::vector<std::byte> bytes_of(const std::vector<T>& values) {
  const auto bytes = std::as_bytes(std::span(values));
  return {bytes.begin(), bytes.end()};
}

template <class T>
T scalar_at(std::span<const std::byte> bytes, std::size_t index) {
  T value{};
  std::memcpy(&value, &bytes[index * sizeof value], sizeof value);
  return value;
}

// The first half of a product.
ArrayProblem to_spectrum(const ArrayProblem& problem) {
  const bool is_real = problem.input.format == Format::kReal;
  return {.shape = problem.shape,
          .axes = problem.axes,
          .placement = fft::Placement::kOutOfPlace,
          .input = {is_real ? Format::kReal : Format::kInterleaved},
          .output = {is_real ? Format::kHermitianInterleaved : Format::kInterleaved}};
}

Grid spectrum_grid(const ArrayProblem& problem) {
  Grid grid = layout_of(to_spectrum(problem)).output;
  const std::size_t transformed = axes_of(problem).size();
  for (std::size_t axis = 0; axis < grid.dimensions.size(); ++axis) {
    std::size_t packed = axis < transformed ? 1 : 0;
    for (std::size_t other = 0; other < transformed; ++other)
      packed *= grid.dimensions[other] > grid.dimensions[axis] ? grid.counts[other] : 1;
    grid.strides[axis] =
        problem.spectrum_strides.empty() ? packed : problem.spectrum_strides[grid.dimensions[axis]];
  }
  return grid;
}

// `weights` is empty without a callback.
std::vector<ArrayModel::Element> elements_of(const ArrayProblem& problem, const fft::ArrayLayout& layout,
                                             const Side& stored, const Side& whole,
                                             std::span<const double> weights, double scalar) {
  const std::size_t rank = problem.shape.size();
  Axes starts(rank);
  for (std::size_t axis = 0, transformed = axes_of(problem).size(); axis < transformed; ++axis) {
    const bool is_shifted = layout.shifted && (axis != 0 || !fft::is_hermitian(layout.format));
    if (is_shifted) starts[axis] = whole.counts[axis] - stored.counts[axis] / 2;
    if (!layout.starts.empty()) starts[axis] = layout.starts[stored.dimensions[axis]];
  }
  std::vector<ArrayModel::Element> elements(stored.size(), {0, 1});
  Axes indices(rank);
  for (std::size_t dense = 0; dense < elements.size(); ++dense) {
    for (std::size_t axis = 0, rest = dense, step = 1; axis < rank; ++axis) {
      const std::size_t index = indices[stored.dimensions[axis]] = rest % stored.counts[axis];
      elements[dense].point += (index + starts[axis]) % whole.counts[axis] * step;
      rest /= stored.counts[axis];
      step *= whole.counts[axis];
    }
    std::uint32_t mixed = 0;
    for (const std::size_t index : indices) mixed = (mixed + static_cast<std::uint32_t>(index)) * kMixer;
    if (!weights.empty()) elements[dense].weight = weights[mixed >> 30] * scalar;
  }
  return elements;
}

}  // namespace

fft::ArrayCallbacks weighing_callbacks(const ArrayProblem& problem, bool pre, bool post) {
  if (!pre && !post) return {};
  const char* real = problem.precision == fft::Precision::kSingle ? "float" : "double";
  std::string parameters;
  std::string mixed = "0";
  for (std::size_t i = 0; i < problem.shape.size(); ++i) {
    parameters += fmt::format("uint i{}, ", i);
    mixed = fmt::format("({} + i{}) * {:#x}u", mixed, i, kMixer);
  }
  const auto function = [&](const char* name, Format format, const char* scalar) {
    return fmt::format(
        "{0}{1} {2}({0}{1} value, {3}global void* user, {0} first, {0} second) {{\n"
        "  return value * (((global const {0}*)user)[{4} >> 30] * {5});\n}}\n",
        real, format == Format::kReal ? "" : "2", name, parameters, mixed, scalar);
  };
  return {function("weigh_input", problem.input.format, "first") +
              function("weigh_output", problem.output.format, "second"),
          pre ? "weigh_input" : "", post ? "weigh_output" : "", 2};
}

std::vector<std::byte> bytes_in(fft::Precision precision, std::span<const double> values) {
  return with_real_type(precision, [&](auto real) {
    return bytes_of(std::vector<decltype(real)>(values.begin(), values.end()));
  });
}

ArrayModel::ArrayModel(const ArrayProblem& problem, std::array<double, 2> scalars)
    : problem_(problem), layout_(layout_of(problem)), whole_(layout_of(without_windows(problem))) {
  if (problem.product != fft::Product::kNone) spectrum_ = spectrum_grid(problem);
  const auto weights = [](const std::string& function, std::span<const double> table) {
    return table.first(function.empty() ? 0 : table.size());
  };
  inputs_ = elements_of(problem, problem.input, layout_.input, whole_.input,
                        weights(problem.callbacks.pre, kPreWeights), scalars[0]);
  outputs_ = elements_of(problem, problem.output, layout_.output, whole_.output,
                         weights(problem.callbacks.post, kPostWeights), scalars[1]);
}

std::size_t ArrayModel::spectrum_scalars() const {
  return problem_.product == fft::Product::kNone ? 0 : 2 * spectrum_.extent();
}

template <class Wide>
std::vector<Wide> ArrayModel::filtered(std::vector<Wide> data, std::span<const double> spectrum) const {
  ArrayProblem half = to_spectrum(problem_);
  data = array_reference(half, std::move(data));
  const bool conjugates =
      (problem_.product == fft::Product::kCorrelation) != (problem_.direction == fft::Direction::kBackward);
  spectrum_.for_each([&](std::size_t point, std::size_t address) {
    const std::complex<Wide> factor(spectrum[2 * address], spectrum[2 * address + 1] * (conjugates ? -1 : 1));
    const std::complex<Wide> product = std::complex(data[2 * point], data[2 * point + 1]) * factor;
    data[2 * point] = product.real();
    data[2 * point + 1] = product.imag();
  });
  std::swap(half.input, half.output);
  half.direction = fft::Direction::kBackward;
  half.normalization = fft::Normalization::kBackward;
  half.scale = problem_.scale;
  return array_reference(half, std::move(data));
}

template <class Wide>
std::vector<Wide> ArrayModel::result(const std::vector<Wide>& input, std::span<const double> spectrum) const {
  const std::size_t parts = whole_.input.components();
  std::vector<Wide> data(whole_.input.scalars());
  for (std::size_t i = 0; i < input.size(); ++i)
    data[inputs_[i / parts].point * parts + i % parts] = input[i] * inputs_[i / parts].weight;
  return problem_.product == fft::Product::kNone ? array_reference(problem_, std::move(data))
                                                 : filtered(std::move(data), spectrum);
}

template <class Real>
std::vector<std::byte> ArrayModel::store(std::vector<Real>& values) const {
  const fft::Encoding encoding = problem_.input.encoding;
  if (encoding == fft::Encoding::kNative) return bytes_of(values);
  std::vector<std::uint16_t> bits(values.size());
  for (std::size_t i = 0; i < values.size(); ++i) {
    bits[i] = encoded(encoding, values[i] * (encoding == fft::Encoding::kInt16 ? 32767.0 : 1));
    values[i] = static_cast<Real>(decoded(encoding, bits[i]));
  }
  return bytes_of(bits);
}

template <class Real>
std::vector<Real> ArrayModel::among(const std::vector<Wider<Real>>& right,
                                    std::span<const std::byte> output) const {
  const Side& side = layout_.output;
  std::vector<Real> all(right.begin(), right.end());
  const std::size_t parts = side.components();
  for (std::size_t i = 0; i < side.scalars(); ++i) {
    const auto [point, weight] = outputs_[i / parts];
    const std::size_t k = point * parts + i % parts;
    const double stored = side.encoding == fft::Encoding::kNative
                              ? scalar_at<Real>(output, i)
                              : unrounded(side.encoding, scalar_at<std::uint16_t>(output, i),
                                          static_cast<double>(right[k]) * weight);
    all[k] = static_cast<Real>(stored / weight);
  }
  return all;
}

template std::vector<std::byte> ArrayModel::store(std::vector<float>&) const;
template std::vector<std::byte> ArrayModel::store(std::vector<double>&) const;
template std::vector<float> ArrayModel::among(const std::vector<double>&, std::span<const std::byte>) const;
template std::vector<double> ArrayModel::among(const std::vector<long double>&,
                                               std::span<const std::byte>) const;
template std::vector<double> ArrayModel::result(const std::vector<double>&, std::span<const double>) const;
template std::vector<long double> ArrayModel::result(const std::vector<long double>&,
                                                     std::span<const double>) const;

}  // namespace clproof
