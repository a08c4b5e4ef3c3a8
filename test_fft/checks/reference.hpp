#pragma once

#include <span>
#include <type_traits>
#include <vector>

#include "checks/side.hpp"
#include "transform_checks/transform_rule.hpp"

namespace clproof::fft_checks {

template <class Real>
using Wider = std::conditional_t<std::is_same_v<Real, float>, double, long double>;

// Calls body(float{}) or body(double{}).
template <class Body>
auto with_real_type(fft::Precision precision, Body body) {
  return precision == fft::Precision::kSingle ? body(float{}) : body(double{});
}

// What the problem makes of a dense input, from FFTW one precision up. Strides and callbacks play no part.
template <class Real>
std::vector<Wider<Real>> reference_of(const fft::Problem& problem, std::span<const Real> input,
                                      std::size_t threads = 1);

// The rule for the problem's output on this device.
TransformRule rule_for(const fft::Problem& problem, const ocl::DeviceFacts& facts);

}  // namespace clproof::fft_checks
