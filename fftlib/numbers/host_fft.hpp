#pragma once

#include <vector>

#include "numbers/roots.hpp"

namespace clproof::fft {

// The forward transform of `filter`, divided by its length, which has only small factors. It is computed one
// precision above `precision`.
std::vector<HostComplex> filter_spectrum(std::vector<HostComplex> filter, Precision precision);

}  // namespace clproof::fft
