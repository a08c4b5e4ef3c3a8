#include "transform_checks/signals.hpp"

#include <cmath>
#include <complex>
#include <numbers>
#include <span>

namespace clproof {
namespace {

using Complex = std::complex<double>;

// Neither part is near 0, so that a real signal, which drops the imaginary one, stays strong.
Complex draw_amplitude(Random& random) {
  const double real = 1 + random.signed_unit<double>() / 2;
  return {real, -1 + random.signed_unit<double>() / 2};
}

std::size_t draw_away_from_origin(std::size_t count, Random& random) {
  return count == 1 ? 0 : random.between(1, count - 1);
}

template <class Real>
void put(std::span<Real> item, const Side& side, std::size_t index, Complex value) {
  item[index * side.components()] = static_cast<Real>(value.real());
  if (side.components() == 2) item[2 * index + 1] = static_cast<Real>(value.imag());
}

template <class Real>
void put_impulse(std::span<Real> item, const Side& side, Random& random) {
  std::size_t index = 0;
  for (const std::size_t axis : {2, 1, 0}) {
    index = index * side.counts.at(axis) + draw_away_from_origin(side.counts.at(axis), random);
  }
  put(item, side, index, draw_amplitude(random));
}

std::vector<Complex> draw_wave(std::size_t length, Random& random) {
  const std::size_t frequency = draw_away_from_origin(length, random);
  std::vector<Complex> wave(length);
  std::size_t phase = 0;
  for (Complex& value : wave) {
    value = std::polar(1.0, 2 * std::numbers::pi * static_cast<double>(phase) / static_cast<double>(length));
    phase = (phase + frequency) % length;
  }
  return wave;
}

template <class Real>
void put_tone(std::span<Real> item, const Side& side, const Axes& lengths, Random& random) {
  const Complex amplitude = draw_amplitude(random);
  const auto along_x = draw_wave(lengths[0], random);
  const auto along_y = draw_wave(lengths[1], random);
  std::size_t index = 0;
  for (const Complex z : draw_wave(lengths[2], random)) {
    for (const Complex y : along_y) {
      const Complex row = amplitude * z * y;
      for (std::size_t x = 0; x < side.counts[0]; ++x) put(item, side, index++, row * along_x[x]);
    }
  }
}

// The planes x = 0 and x = X/2 hold each value together with its conjugate.
template <class Real>
void make_hermitian(std::span<Real> item, const Side& side, const Axes& lengths) {
  const std::size_t height = lengths[1];
  const std::size_t depth = lengths[2];
  for (std::size_t row = 0; row < height * depth; ++row) {
    const std::size_t mirror = (depth - row / height) % depth * height + (height - row % height) % height;
    if (mirror < row) continue;
    for (const std::size_t x : {std::size_t{0}, lengths[0] % 2 == 0 ? lengths[0] / 2 : 0}) {
      const auto value = item.subspan(2 * (row * side.counts[0] + x), 2);
      const auto twin = item.subspan(2 * (mirror * side.counts[0] + x), 2);
      const Real imaginary = (value[1] - twin[1]) / 2;
      value[0] = twin[0] = (value[0] + twin[0]) / 2;
      value[1] = imaginary;
      twin[1] = -imaginary;
    }
  }
}

}  // namespace

std::string_view signal_name(Signal signal) {
  constexpr std::array<std::string_view, 3> kNames{"random input", "shifted impulse", "tone"};
  return kNames.at(static_cast<std::size_t>(signal));
}

template <class Real>
std::vector<Real> make_signal(Signal signal, const fft::Problem& problem, Random& random) {
  const Side side = input_side(problem);
  const Axes lengths = logical_counts(problem);
  const std::size_t item_scalars = side.item_elements() * side.components();
  std::vector<Real> values(side.scalars());
  for (std::size_t first = 0; first < values.size(); first += item_scalars) {
    const std::span<Real> item(&values[first], item_scalars);
    if (signal == Signal::kImpulse) {
      put_impulse(item, side, random);
    } else if (signal == Signal::kTone) {
      put_tone(item, side, lengths, random);
    } else {
      for (Real& value : item) value = random.signed_unit<Real>();
    }
    if (fft::is_hermitian(side.format)) make_hermitian(item, side, lengths);
  }
  return values;
}

template std::vector<float> make_signal(Signal, const fft::Problem&, Random&);
template std::vector<double> make_signal(Signal, const fft::Problem&, Random&);

}  // namespace clproof
