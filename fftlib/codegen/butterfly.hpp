#pragma once

#include <cstddef>
#include <vector>

#include "clproof/fft/types.hpp"
#include "codegen/value.hpp"

namespace clproof::fft {

// The discrete Fourier transform of any number of values, as straight-line code.
std::vector<Complex> butterfly(const std::vector<Complex>& values, Direction direction);

// About how many instructions that takes for each value.
double butterfly_cost(std::size_t radix);

}  // namespace clproof::fft
