#pragma once

#include <complex>
#include <cstddef>
#include <numbers>
#include <span>
#include <string_view>
#include <type_traits>
#include <vector>

#include "clproof/fft/dct.hpp"
#include "clproof/fft/problem.hpp"
#include "transform_checks/data_layout.hpp"
#include "transform_checks/transform_rule.hpp"

// What a problem makes of a dense input, computed on the host one precision up. Layouts and callbacks play no
// part.
namespace clproof {

template <class Real>
using Wider = std::conditional_t<std::is_same_v<Real, float>, double, long double>;

// Calls body(float{}) or body(double{}).
template <class Body>
auto with_real_type(fft::Precision precision, Body body) {
  return precision == fft::Precision::kSingle ? body(float{}) : body(double{});
}

// From FFTW. Real is float or double.
template <class Real>
std::vector<Wider<Real>> reference_of(const fft::Problem& problem, std::span<const Real> input,
                                      std::size_t threads = 1);

// The first is from FFTW, and the second from the definition. Wide is double or long double.
template <class Wide>
std::vector<Wide> dct_reference(const fft::DctProblem& problem, std::vector<Wide> data);
template <class Wide>
std::vector<Wide> dct_reference(const fft::BlockDctProblem& problem, std::vector<Wide> images);

// From FFTW's transforms of single lines. It is of all points; ArrayModel adds windows and products.
template <class Wide>
std::vector<Wide> array_reference(const fft::ArrayProblem& problem, std::vector<Wide> data);

// The factor of the input's element with this dense index, in a transpose with twiddles.
template <class Wide>
std::complex<Wide> twiddle_of(const Side& input, fft::Direction direction, std::size_t element) {
  const std::size_t columns = input.counts[0];
  const std::size_t size = columns * input.counts[1];
  const std::size_t exponent = element % size / columns * (element % columns);
  const Wide turn = (direction == fft::Direction::kForward ? -2 : 2) * std::numbers::pi_v<Wide>;
  return std::polar<Wide>(1, turn * static_cast<Wide>(exponent) / static_cast<Wide>(size));
}

// The length of the symmetric sequence that a DCT or DST stands for: 2N, or 2(N -/+ 1) for type I.
std::size_t logical_length(const fft::DctProblem& problem, std::size_t axis);

// The rule for the problem's output on this device.
TransformRule rule_for(const fft::Problem& problem, const ocl::DeviceFacts& facts);
TransformRule rule_for(const fft::DctProblem& problem, const ocl::DeviceFacts& facts);
TransformRule rule_for(const fft::ArrayProblem& problem, const ocl::DeviceFacts& facts);
TransformRule rule_for(const fft::BlockDctProblem& problem, const ocl::DeviceFacts& facts);

// judge_transform() for dense values of a side, once or many times over. `label` says what they are.
template <class Real>
void judge(Findings& findings, std::string_view label, const TransformRule& rule, const Side& side,
           std::span<const Real> actual, std::span<const Wider<Real>> reference);

}  // namespace clproof
