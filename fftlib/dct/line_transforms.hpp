#pragma once

#include "clproof/fft/dct.hpp"
#include "plan/lines.hpp"
#include "plan/recipe.hpp"

namespace clproof::fft {

// The length of the Fourier transform that a cosine or sine transform of `length` points is a part of.
std::size_t logical_length(DctKind kind, std::size_t length);

// Appends FFTW's transform of each line, as stages around a Fourier transform. The two ends may share memory,
// and `ends.load` may be called more than once for a point. `balanced` weights the end points so that the
// transform is sqrt(logical_length) times an orthonormal one.
void add_dct(Recipe& recipe, const Target& target, DctKind kind, const Lines& lines, const Storage& ends,
             bool balanced);

}  // namespace clproof::fft
