#pragma once

#include <cstddef>
#include <vector>

#include "clproof/fft/dct.hpp"

namespace clproof::dct_checks {

fft::DctKind kind_along(const fft::DctProblem& problem, std::size_t axis);

// What the transform rule takes as the lengths: for type I the logical ones, 2(N -/+ 1).
std::vector<std::size_t> rule_lengths(const fft::DctProblem& problem);

// FFTW's transform of dense data. Defined for double and long double.
template <class Real>
std::vector<Real> fftw_reference(const fft::DctProblem& problem, std::vector<Real> data);

}  // namespace clproof::dct_checks
