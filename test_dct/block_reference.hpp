#pragma once

#include <vector>

#include "clproof/fft/dct.hpp"

namespace clproof::dct_checks {

// The block DCT of dense images, straight from its definition. Defined for double and long double.
template <class Real>
std::vector<Real> block_reference(const fft::BlockDctProblem& problem, std::vector<Real> images);

}  // namespace clproof::dct_checks
